/**
 * Works out what a project must run, and writes no class. Start at {@code NotebookHistory}.
 *
 * <p>The actions and their order come from {@link litmus.internal.journal}. {@code ExportedMagics} turns magics into Java,
 * and {@code SessionChecker} and {@code ActionChecker} refuse what no program can repeat. {@code Versions} and {@code
 * ImportFinder} say what each name meant when an action ran.
 */
@NullMarked
package litmus.internal.export.history;

import org.jspecify.annotations.NullMarked;
