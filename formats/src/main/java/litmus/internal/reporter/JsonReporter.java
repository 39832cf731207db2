package litmus.internal.reporter;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import litmus.internal.notebook.Json;
import litmus.internal.report.FailureText;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Operand;
import litmus.result.Summary;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** One JSON document with every fact of a run. */
public final class JsonReporter implements Reporter {
    private final Map<String, JsonNode> measures = new LinkedHashMap<>();
    private String seed = "";

    /** Adds what was measured of the run as a whole, such as its coverage. */
    public void add(Map<String, JsonNode> byKey) {
        measures.putAll(byKey);
    }

    @Override
    public boolean configure(String key, String value) {
        seed = key.equals("seed") ? value : seed;
        return key.equals("seed");
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        ObjectNode report = Json.object().put("format", 1);
        if (!seed.isEmpty()) {
            report.put("sort", "random:" + seed);
        }
        List<ReportedTest> tests = ReportedTest.all(files);
        ArrayNode entries = report.putArray("tests");
        tests.forEach(test -> writeTest(test, entries.addObject()));
        Summary summary = ReportedTest.summary(tests);
        report.putObject("summary")
                .put("passed", summary.passed())
                .put("failed", summary.failed())
                .put("skipped", summary.skipped());
        report.setAll(measures);
        out.append(Json.print(report, false));
    }

    /** What is known of a test without running it. */
    static ObjectNode describe(String file, TestInfo test, ObjectNode entry) {
        entry.put("file", file).put("name", test.name());
        test.tags().names().forEach(entry.putArray("tags")::add);
        return withPlace(entry, test.location());
    }

    private static void writeTest(ReportedTest test, ObjectNode entry) {
        TestResult result = test.result();
        describe(test.file(), result.test(), entry)
                .put("status", result.status().word());
        if (!result.reason().isEmpty()) {
            entry.put("reason", result.reason());
        }
        entry.put("output", result.output())
                .put("seconds", ReportedTest.seconds(result.seconds()).doubleValue());
        entry.putObject("checks")
                .put("passed", result.checks().passed())
                .put("failed", result.checks().failed());
        ArrayNode failures = entry.putArray("failures");
        test.failures().forEach(failure -> writeFailure(test, failure, failures.addObject()));
        addAny(entry, "hints", result.hints());
    }

    private static void writeFailure(ReportedTest test, Failure failure, ObjectNode entry) {
        entry.put("message", String.join("\n", FailureText.withoutPlace(failure)));
        failure.sections().forEach(entry.putArray("sections")::add);
        withPlace(entry, failure.location())
                .put("file", test.fileOf(failure.location()))
                .put("type", failure.type());
        if (!failure.source().isEmpty()) {
            entry.put("source", failure.source());
        }
        for (Operand operand : failure.operands()) {
            entry.withArrayProperty("operands")
                    .addObject()
                    .put("source", operand.source())
                    .put("value", operand.value());
        }
        addAny(entry, "captures", failure.captures());
    }

    private static ObjectNode withPlace(ObjectNode entry, Location place) {
        return entry.put("cell", place.cell() > 0 ? Integer.valueOf(place.cell()) : null)
                .put("line", place.line() > 0 ? Integer.valueOf(place.line()) : null);
    }

    private static void addAny(ObjectNode entry, String key, List<String> texts) {
        texts.forEach(text -> entry.withArrayProperty(key).add(text));
    }
}
