/**
 * Turns what a session did into a Maven project. {@link litmus.internal.export.Export} takes each notebook through these packages
 * in turn, and each uses only those above it:
 *
 * <ol>
 *   <li>{@link litmus.export.text}: tools for Java text.
 *   <li>{@link litmus.export.subject}: what there is to export, and how to refuse it.
 *   <li>{@link litmus.export.story}: what must run again, and what each name meant then.
 *   <li>{@link litmus.export.program}: that story as Java classes.
 *   <li>{@link litmus.export.project}: the programs of all the notebooks as files in a folder.
 * </ol>
 *
 * <p>What the project calls when it runs is in {@link litmus.junit}.
 */
@NullMarked
package litmus.internal.export;

import org.jspecify.annotations.NullMarked;
