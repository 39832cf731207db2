/**
 * Runs one notebook with nobody watching: a fresh session in the file's folder, with empty input.
 *
 * <pre>{@code
 * try (NotebookRun run = NotebookRun.of(Notebook.read(file), RunOptions.DEFAULT)) {
 *     Summary summary = Summary.of(run.results());
 * }
 * }</pre>
 */
@NullMarked
package litmus.internal.headless;

import org.jspecify.annotations.NullMarked;
