package litmus.internal.command;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.headless.RunOptions;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutation.MutationJson;
import litmus.internal.mutation.MutationText;
import litmus.internal.reporter.CoverageText;
import litmus.internal.result.CoverageReport;
import litmus.internal.select.Order;
import litmus.internal.select.Selection;
import litmus.result.Summary;

/** The chosen files, ready to run. */
record MultiFileRun(
        FileOptions.Choice choice,
        RunOptions options,
        Optional<Integer> jobs,
        ReportWriter reportWriter,
        Terminal terminal,
        KeptRuns kept,
        CoverageOptions coverage,
        MutationOptions mutation) {
    private static final int MAX_LISTED_FILES = 3;

    /** Runs every file up to {@code rounds} times, stopping at a failure, and reports the last round. */
    int run(int rounds, Supplier<Order> orders) throws InterruptedException {
        Set<String> wanted =
                reportWriter.prepare(() -> choice.files().keySet().stream().anyMatch(TestLister::mayRegisterReporter));
        for (int round = 1; ; round++) {
            Order order = orders.get();
            reportWriter.announceSeed(order);
            List<FileRun> runs =
                    runOnce(options.withOrder(order), wanted, rounds > 1, round == rounds && mutation.areGiven());
            try {
                Summary summary = Summary.of(runs.stream()
                        .flatMap(run -> run.results().results().stream())
                        .toList());
                if (round == rounds || summary.failed() > 0 || summary.total() == 0) {
                    if (rounds > 1 && summary.failed() > 0) {
                        terminal.tell("run " + round + " of " + rounds + " failed.");
                    }
                    int status = finish(runs, order, summary, round == rounds);
                    reportFilesWithoutTests();
                    return status;
                }
            } finally {
                runs.forEach(run -> run.closeSession().run());
            }
        }
    }

    private List<FileRun> runOnce(RunOptions round, Set<String> wanted, boolean isRepeat, boolean mutates)
            throws InterruptedException {
        // A repeat must really run.
        kept.retain(isRepeat ? Set.of() : choice.files().keySet());
        Map<Path, Integer> numbers = new HashMap<>();
        FileSchedule.Runner runner = (file, workers) -> {
            String label;
            synchronized (numbers) {
                label = "[" + numbers.computeIfAbsent(file, key -> numbers.size() + 1) + "/"
                        + choice.files().size() + "] " + file;
            }
            terminal.progress(label);
            RunOptions own = round.withSelection(requireNonNull(choice.files().get(file)))
                    .withProgress(step -> terminal.progress(label + ": " + step))
                    .withWorkers(workers);
            return FileRun.of(file, own, wanted, kept, mutates);
        };
        // A reporter that a cell registers needs its session until the end.
        boolean isUsual =
                wanted.isEmpty() && !round.fork() && !round.records() && !round.measuresCoverage() && !mutates;
        return new FileSchedule(List.copyOf(choice.files().keySet()), jobs, runner)
                .run(file -> isUsual && !kept.holds(file), round);
    }

    private int finish(List<FileRun> runs, Order order, Summary summary, boolean isLastRound) {
        Map<String, JsonNode> measures = new LinkedHashMap<>();
        Optional<CoverageReport> covered = coverage.reportOn(runs);
        covered.ifPresent(report -> measures.put("coverage", CoverageOptions.asJson(report)));
        Optional<MutationReport> mutants = mutation.reportOn(runs).filter(report -> isLastRound);
        mutants.ifPresent(report -> measures.put("mutants", MutationJson.mutants(report)));
        boolean isReported = reportWriter.write(runs, order, measures);
        covered.ifPresent(report -> reportWriter.addForReader(CoverageText.summary(report)));
        isReported &= covered.map(report -> coverage.write(report, terminal)).orElse(true);
        mutants.ifPresent(report -> reportWriter.addForReader(MutationText.of(report)));
        isReported &= mutants.map(report -> mutation.write(report, terminal)).orElse(true);
        List<String> problems =
                runs.stream().flatMap(run -> run.problem().stream()).toList();
        problems.forEach(terminal::tell);
        if (terminal.hasLostOutput()) {
            terminal.tell(Terminal.CANNOT_WRITE);
            isReported = false;
        }
        if (summary.total() == 0 && !choice.mayBeEmpty()) {
            terminal.tell(noTests(choice));
            return ExitStatus.UNUSABLE;
        }
        List<String> shortfalls = Stream.of(covered.flatMap(coverage::shortfall), mutants.flatMap(mutation::shortfall))
                .flatMap(Optional::stream)
                .toList();
        shortfalls.forEach(terminal::tell);
        if (!isReported || !problems.isEmpty()) {
            return ExitStatus.UNUSABLE;
        }
        return shortfalls.isEmpty() ? ExitStatus.of(summary) : ExitStatus.FAILED;
    }

    private void reportFilesWithoutTests() {
        List<Path> files = choice.filesWithoutTests();
        if (!files.isEmpty()) {
            terminal.tell("passed over " + (files.size() == 1 ? "1 Java file" : files.size() + " Java files")
                    + " with no sign of a test: "
                    + files.stream()
                            .limit(MAX_LISTED_FILES)
                            .map(FileRun::nameOf)
                            .collect(joining(", "))
                    + (files.size() > MAX_LISTED_FILES ? ", …" : ""));
        }
    }

    static String noTests(FileOptions.Choice choice) {
        if (choice.files().isEmpty()) {
            return "no tests: found no Java notebook, no .tspec file, and no script or Markdown file with a test.";
        }
        return choice.files().values().stream().allMatch(Selection::isDefault)
                ? "no tests: the files declare none that is not hidden. With --allow-empty, that is a success."
                : "no tests match. --list-tests shows their names.";
    }
}
