package litmus.internal.assignment;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.report.PlainTable;
import litmus.internal.result.FailureKind;
import litmus.internal.session.Definition;
import litmus.result.Row;
import litmus.result.Summary;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * The students' copy of a master. Both have been run: the master passes, and the copy compiles.
 *
 * @param masterResults the master's results, hidden tests included
 * @param handoutResults the results of the copy as it is handed out
 */
public record Handout(String text, List<TestResult> masterResults, List<TestResult> handoutResults) {
    /** Makes the text for {@code target}, which it does not write. */
    public static Handout of(Master master, Path target, RunOptions options)
            throws UnreadableFile, InterruptedException {
        Notebook notebook = master.notebook();
        Format format = formatOf(notebook.file(), target);
        if (!master.has(Region.Kind.SOLUTION) && !master.has(Region.Kind.HIDDEN_TESTS)) {
            throw new UnreadableFile(
                    notebook.file(),
                    "no solution is marked, so students would get all of it. Put // BEGIN SOLUTION and"
                            + " // END SOLUTION around the code that they should write.");
        }
        List<TestResult> masterResults;
        Map<String, String> variableTypes = new HashMap<>();
        try (NotebookRun run = NotebookRun.of(notebook, options)) {
            masterResults = run.results();
            for (Definition definition : run.session().definitions()) {
                if (definition.kind() == Definition.Kind.VARIABLE) {
                    variableTypes.put(definition.name(), definition.signature().replaceFirst(" \\S+$", ""));
                }
            }
        }
        if (Summary.of(masterResults).failed() > 0) {
            throw new FailingMaster(
                    notebook.file() + " does not pass its own tests, so no handout was written.", masterResults);
        }
        Map<Integer, String> sources = StudentCells.of(master, variableTypes);
        String text = format == Format.JUPYTER
                ? HandoutText.asJupyter(notebook, sources)
                : HandoutText.inMastersFormat(notebook, sources);
        // The copy runs in the master's folder, where its data and libraries are.
        Notebook copy = format.parse(notebook.folder().resolve(String.valueOf(target.getFileName())), text);
        try (NotebookRun run = NotebookRun.of(copy, options)) {
            requireCompiling(master, run);
            return new Handout(text, masterResults, run.results());
        }
    }

    private static Format formatOf(Path master, Path target) throws UnreadableFile {
        Optional<Format> format = Format.of(target);
        if (!format.equals(Optional.of(Format.JUPYTER)) && !format.equals(Format.of(master))) {
            String own = Format.extension(master).equals("ipynb") ? "" : " or ." + Format.extension(master);
            throw new UnreadableFile(target, "the handout's name must end in .ipynb" + own + ".");
        }
        return format.orElseThrow();
    }

    private static void requireCompiling(Master master, NotebookRun run) throws UnreadableFile {
        // A cell that reaches a stub stops there, and tests then wait for what the rest of it declares.
        boolean allCellsEnded = run.cells().stream()
                .flatMap(cell -> cell.error().stream())
                .allMatch(error -> error.kind() == CellError.Kind.RED_TESTS);
        List<TestResult> broken = run.results().stream()
                .filter(result -> FailureKind.COMPILE.occursIn(result)
                        || (allCellsEnded && result.reason().startsWith("needs ")))
                .toList();
        if (!broken.isEmpty()) {
            throw new UnreadableFile(
                    master.notebook().file(),
                    "its handout would not compile. Put the markers around whole statements or declarations, give"
                            + " a variable that later code uses a type other than var, and keep the helpers of"
                            + " visible tests visible. In the handout:\n"
                            + PlainTable.of(Row.unmarked(broken)));
        }
    }
}
