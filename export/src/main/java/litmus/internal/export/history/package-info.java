/**
 * Works out what a project must run, and writes no class. A <em>moment</em> is a position in the session's journal.
 *
 * <p>{@code Timeline} says what was defined at any moment. {@code ActionCollector} lists what ran as {@code Action}s, and
 * {@code ActionFilter} keeps those that the verdicts rest on, going by their {@code Effects} and {@code Mutations}.
 * {@code Versions} and {@code LibraryNames} give each name its {@code NameTarget}. The result is a {@code NotebookHistory}.
 */
@NullMarked
package litmus.internal.export.history;

import org.jspecify.annotations.NullMarked;
