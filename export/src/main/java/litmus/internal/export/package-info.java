/**
 * Turns what a session did into a Maven project, or into files for one that exists. {@code Export} takes each notebook through these packages in turn, and
 * each uses only those above it:
 *
 * <ol>
 *   <li>{@code text}: tools for Java text.
 *   <li>{@code input}: what there is to export, and how to refuse it.
 *   <li>{@code history}: what must run again, and what each name meant then.
 *   <li>{@code program}: that history as Java classes.
 *   <li>{@code plain}: for an existing project, those classes without Litmus, in its JUnit and its Java.
 *   <li>{@code project}: the programs of all the notebooks as files in a folder.
 * </ol>
 *
 * <p>What the project calls when it runs is in {@link litmus.junit}.
 */
@NullMarked
package litmus.internal.export;

import org.jspecify.annotations.NullMarked;
