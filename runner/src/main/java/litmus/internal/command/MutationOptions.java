package litmus.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import litmus.internal.html.MutationHtml;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutant.MutationScore;
import litmus.internal.mutation.MutationJson;
import litmus.internal.option.ReportRequest;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --mutate} and {@code --min-mutation-score}, and what they make of a run. */
final class MutationOptions {
    @Option(
            names = "--mutate",
            paramLabel = "FILE",
            arity = "0..1",
            preprocessor = AttachedValue.class,
            description = "Show the small faults that no test notices. FILE is JSON (.json) or a page (.html).")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--min-mutation-score",
            paramLabel = "PERCENT",
            description = "Fail if the tests catch a smaller share of the mutants.")
    private @Nullable String minimum;

    boolean areGiven() {
        return !files.isEmpty() || minimum != null;
    }

    /** Finds mistakes before the run. */
    void check() {
        for (Path file : paths()) {
            var unused = formatOf(file);
            new ReportRequest("mutation", Map.of(), Optional.of(file)).checkFile();
        }
        var unused = minimum();
    }

    /** Empty unless mutants were asked for. */
    Optional<MutationReport> reportOn(List<FileRun> runs) {
        return areGiven()
                ? Optional.of(MutationReport.merge(
                        runs.stream().flatMap(run -> run.mutants().stream()).toList()))
                : Optional.empty();
    }

    /** Returns whether every file was written. */
    boolean write(MutationReport report, Terminal terminal) {
        return MeasureFiles.write(paths(), file -> formatOf(file).apply(report), terminal);
    }

    /** Why the run fails on its score, if it does. */
    Optional<String> shortfall(MutationReport report) {
        MutationScore score = report.score();
        return minimum()
                .filter(least -> least.isMissedBy(score.caught(), score.total()))
                .map(least -> least.complaint(
                        score.total() == 0
                                ? (score.undecided() == 0 ? "there is nothing to mutate" : "no mutant has a verdict")
                                : "the tests catch " + score.percent() + " of the mutants"));
    }

    private Optional<LeastShare> minimum() {
        return LeastShare.of("--min-mutation-score", minimum);
    }

    private List<Path> paths() {
        return MeasureFiles.named(files);
    }

    private static Function<MutationReport, String> formatOf(Path file) {
        String name = file.toString().toLowerCase(Locale.ROOT);
        if (name.endsWith(".json")) {
            return MutationJson::of;
        } else if (name.endsWith(".html") || name.endsWith(".htm")) {
            return MutationHtml::page;
        }
        throw new IllegalArgumentException(
                "Cannot tell a format for mutants from \"" + file + "\". End the name in .json or .html.");
    }
}
