package litmus.internal.assignment;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import litmus.internal.engine.SessionMutants;
import litmus.internal.headless.CellTranscript;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.html.Points;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.report.PlainTable;
import litmus.internal.result.FailureKind;
import litmus.internal.session.Definition;
import litmus.internal.source.GradedList;
import litmus.result.Failure;
import litmus.result.Row;
import litmus.result.Summary;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/** The students' copy of a master. Both have been run: the master passes, and the copy compiles. */
public final class Handout {
    private static final Pattern LOADS_TESTS = Pattern.compile("(?im)^\\s*(%load|/open|%tspec)\\b");

    private final Master master;
    private final Format format;
    private final Map<Integer, String> sources;
    private final Master copy;
    private final List<TestInfo> tests;
    private final List<TestResult> masterResults;
    private final List<TestResult> results;

    private Handout(
            Master master,
            Format format,
            Map<Integer, String> sources,
            Master copy,
            List<TestResult> masterResults,
            NotebookRun run) {
        this.master = master;
        this.format = format;
        this.copy = copy;
        this.masterResults = masterResults;
        this.sources = sources;
        this.tests = run.tests();
        this.results = run.results();
    }

    /** Makes the copy for {@code target}, which it does not write. */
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
            if (Summary.of(masterResults).failed() > 0) {
                throw new FailingMaster(
                        notebook.file() + " does not pass its own tests, so no handout was written.", masterResults);
            }
            requireMutants(master, run);
            refusePartialCredit(master, run);
            for (Definition definition : run.session().definitions()) {
                if (definition.kind() == Definition.Kind.VARIABLE) {
                    variableTypes.put(definition.name(), definition.signature().replaceFirst(" \\S+$", ""));
                }
            }
        }
        Map<Integer, String> sources = StudentCells.of(master, variableTypes);
        String text = textOf(notebook, format, sources);
        // The copy runs in the master's folder, where its data and libraries are.
        Notebook copy = format.parse(notebook.folder().resolve(String.valueOf(target.getFileName())), text);
        try (NotebookRun run = NotebookRun.of(copy, options)) {
            requireCompiling(master, run);
            return new Handout(master, format, sources, Master.of(copy), masterResults, run);
        }
    }

    /** The master's results, hidden tests included. */
    public List<TestResult> masterResults() {
        return masterResults;
    }

    /** The results of the copy as it is handed out. */
    public List<TestResult> results() {
        return results;
    }

    /** The index of the cell that holds a test of the copy, or -1 for a test in another file. */
    public int cellOf(TestInfo test) {
        return copy.cellAt(test.location()).map(cell -> cell.cell().index()).orElse(-1);
    }

    /**
     * The file's text. If students will see a points bar, each cell of tests names those that it is to count.
     *
     * @param isGraded is given the index of a test's cell, and the test
     */
    public String text(BiPredicate<Integer, TestInfo> isGraded) throws UnreadableFile {
        Map<Integer, String> listed = new HashMap<>(sources);
        for (MarkedCell marked : Points.areGiven(tests) ? copy.cells() : List.<MarkedCell>of()) {
            int index = marked.cell().index();
            String source =
                    sources.getOrDefault(index, master.cells().get(index).cell().source());
            boolean loadsTests =
                    marked.cell().runs() && LOADS_TESTS.matcher(source).find();
            List<TestInfo> own = tests.stream()
                    .filter(test -> cellOf(test) == index || (loadsTests && cellOf(test) < 0))
                    .toList();
            if (!own.isEmpty()) {
                String list = GradedList.of(own.stream()
                        .filter(test -> isGraded.test(cellOf(test), test))
                        .map(TestInfo::name)
                        .toList());
                // The body of a cell of command tests is not Java, but a comment may stand above it.
                listed.put(
                        index,
                        source.contains("%%tspec") ? list + "\n" + source : source.stripTrailing() + "\n" + list);
            }
        }
        return textOf(master.notebook(), format, listed);
    }

    private static String textOf(Notebook master, Format format, Map<Integer, String> sources) throws UnreadableFile {
        return format == Format.JUPYTER
                ? HandoutText.asJupyter(master, sources)
                : HandoutText.inMastersFormat(master, sources);
    }

    private static Format formatOf(Path master, Path target) throws UnreadableFile {
        Optional<Format> format = Format.of(target);
        if (!format.equals(Optional.of(Format.JUPYTER)) && !format.equals(Format.of(master))) {
            String own = Format.extension(master).equals("ipynb") ? "" : " or ." + Format.extension(master);
            throw new UnreadableFile(target, "the handout's name must end in .ipynb" + own + ".");
        }
        return format.orElseThrow();
    }

    private static void requireMutants(Master master, NotebookRun run) throws UnreadableFile {
        for (TestInfo test : run.tests()) {
            Optional<String> name = test.tags().mutated();
            if (name.isPresent()
                    && SessionMutants.of(run.session(), name.get()).stream()
                            .noneMatch(
                                    mutant -> master.cellAt(mutant.location()).isPresent())) {
                throw master.nothingToMutate(test);
            }
        }
    }

    private static void refusePartialCredit(Master master, NotebookRun run) throws UnreadableFile {
        for (CellTranscript ran : run.cells()) {
            Optional<PartialCredit> credit =
                    PartialCredit.in(master.cells().get(ran.cell().index()));
            if (credit.isPresent()
                    && ran.value().filter(PartialCredit::isNumber).isPresent()) {
                throw credit.get().refusal();
            }
        }
    }

    private static void requireCompiling(Master master, NotebookRun run) throws UnreadableFile {
        // A cell that reaches a stub stops there, and tests then wait for what the rest of it declares.
        boolean allCellsEnded = run.cells().stream()
                .flatMap(cell -> cell.error().stream())
                .allMatch(error -> error.kind() == CellError.Kind.RED_TESTS);
        Set<String> notReached = run.cells().stream()
                .filter(cell -> cell.error()
                        .filter(error -> error.kind() != CellError.Kind.COMPILE)
                        .isPresent())
                .flatMap(cell -> StudentCells.wholeCodeOf(cell.cell()).parts().stream())
                .flatMap(part -> part.declaredNames().stream())
                .collect(toSet());
        List<TestResult> broken = run.results().stream()
                .filter(result -> result.failures().stream()
                                .anyMatch(failure -> FailureKind.COMPILE.matches(failure)
                                        && !notReached.contains(missingName(failure)))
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

    private static String missingName(Failure failure) {
        return failure.message().replaceFirst("(?s)^cannot find symbol: \\w+ ([^\\s(]+).*", "$1");
    }
}
