package litmus.internal.command;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.coverage.CoverageData;
import litmus.internal.notebook.Json;
import litmus.internal.option.ReportRequest;
import litmus.internal.reporter.CoverageFormat;
import litmus.internal.result.CoverageCount;
import litmus.internal.result.CoverageReport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --coverage} and {@code --min-coverage}, and what they make of a run. */
final class CoverageOptions {

    @Option(
            names = "--coverage",
            paramLabel = "FILE",
            arity = "0..1",
            preprocessor = AttachedValue.class,
            description = "Measure coverage. FILE is LCOV (.info), Cobertura (.xml) or a page (.html).")
    private List<String> files = new ArrayList<>();

    @Option(
            names = "--min-coverage",
            paramLabel = "PERCENT",
            description = "Fail if the tests run a smaller share of the lines.")
    private @Nullable String minimum;

    boolean areGiven() {
        return !files.isEmpty() || minimum != null;
    }

    /** Finds mistakes before the run. */
    void check() {
        for (Path file : paths()) {
            var unused = CoverageFormat.of(file);
            requestFor(file).checkFile();
        }
        var unused = minimum();
    }

    /** Empty unless coverage was asked for. */
    Optional<CoverageReport> reportOn(List<FileRun> runs) {
        if (!areGiven()) {
            return Optional.empty();
        }
        CoverageData all = new CoverageData();
        runs.forEach(run -> run.coverage().ifPresent(all::addAll));
        return Optional.of(all.report(
                List.of(), paths().stream().anyMatch(file -> CoverageFormat.of(file) == CoverageFormat.HTML)));
    }

    /** The JSON report's entry. */
    static JsonNode asJson(CoverageReport report) {
        ObjectNode json = Json.object();
        json.putObject("lines")
                .put("covered", report.lines().covered())
                .put("missed", report.lines().missed());
        json.putObject("branches")
                .put("covered", report.branches().covered())
                .put("missed", report.branches().missed());
        return json;
    }

    /** Returns whether every file was written. */
    boolean write(CoverageReport report, Terminal terminal) {
        return MeasureFiles.write(paths(), file -> CoverageFormat.of(file).write(report), terminal);
    }

    /** Why the run fails on its coverage, if it does. */
    Optional<String> shortfall(CoverageReport report) {
        CoverageCount lines = report.lines();
        return minimum()
                .filter(least -> least.isMissedBy(lines.covered(), lines.total()))
                .map(least -> least.complaint(
                        lines.total() == 0
                                ? "there is no code to count"
                                : "the tests run " + lines.describe("line", "lines")));
    }

    private Optional<LeastShare> minimum() {
        return LeastShare.of("--min-coverage", minimum);
    }

    private List<Path> paths() {
        return MeasureFiles.named(files);
    }

    private static ReportRequest requestFor(Path file) {
        return new ReportRequest("coverage", Map.of(), Optional.of(file));
    }
}
