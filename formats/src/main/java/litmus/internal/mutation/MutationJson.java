package litmus.internal.mutation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutant.MutationReport.MutatedText;
import litmus.internal.notebook.Json;
import litmus.result.Location;

/** A mutation report in the public mutation-testing-report-schema, which Stryker's viewer and dashboard read. */
public final class MutationJson {
    /** The scores from which a viewer shows green and amber. */
    private static final int HIGH = 80;

    private static final int LOW = 60;

    private MutationJson() {}

    /** Every location must have its file. */
    public static String of(MutationReport report) {
        ObjectNode json = Json.object().put("schemaVersion", "2");
        json.putObject("thresholds").put("high", HIGH).put("low", LOW);
        json.putObject("framework").put("name", "Litmus");
        ObjectNode files = json.putObject("files");
        Map<String, String> testIds = new LinkedHashMap<>();
        Function<String, String> idOfTest =
                name -> testIds.computeIfAbsent(name, key -> String.valueOf(testIds.size() + 1));
        int mutants = 0;
        for (MutatedText text : report.texts()) {
            ObjectNode file = entryFor(text, files);
            for (MutantResult result : text.results()) {
                write(
                        result,
                        text.text(),
                        idOfTest,
                        file.withArrayProperty("mutants").addObject().put("id", String.valueOf(++mutants)));
            }
        }
        // The schema's key for tests whose file is not given.
        ArrayNode tests = json.putObject("testFiles").putObject("").putArray("tests");
        testIds.forEach((name, id) -> tests.addObject().put("id", id).put("name", name));
        return Json.print(json, false);
    }

    /** The entry of Litmus's own JSON report, which has the mutants that make the score. */
    public static ArrayNode mutants(MutationReport report) {
        ArrayNode all = Json.object().arrayNode();
        for (MutatedText text : report.texts()) {
            for (MutantResult result : text.results()) {
                if (result.status() == MutantResult.Status.UNDECIDED) {
                    continue;
                }
                Mutant mutant = result.mutant();
                Location place = mutant.location();
                ObjectNode entry = all.addObject()
                        .put("file", place.file())
                        .put("cell", place.cell() > 0 ? Integer.valueOf(place.cell()) : null)
                        .put("line", place.line())
                        .put("column", column(text.text(), mutant.offset()))
                        .put("original", mutant.original())
                        .put("replacement", mutant.replacement())
                        .put("status", result.status().word())
                        .put("reason", reasonFor(result));
                if (!result.killedBy().isEmpty()) {
                    entry.put("test", result.killedBy());
                }
            }
        }
        return all;
    }

    private static String reasonFor(MutantResult result) {
        return result.status().isCaught() ? result.reason() : MutationText.advice(result);
    }

    /**
     * Each cell of a Jupyter notebook is a file of its own. The cells of any other file share its entry, with blank lines
     * between them, so that each keeps its line numbers.
     */
    private static ObjectNode entryFor(MutatedText text, ObjectNode files) {
        Location start = text.start();
        String name = start.file() + (MutationText.isInJupyterFile(start) ? "/cell " + start.cell() : "");
        String key = name;
        for (int version = 2; lineEnds(files.path(key).path("source").asText()) >= start.line(); version++) {
            key = name + " (" + version + ")";
        }
        ObjectNode file = files.withObjectProperty(key).put("language", "java");
        String above = file.path("source").asText();
        String own = text.text().endsWith("\n") ? text.text() : text.text() + "\n";
        return file.put("source", above + "\n".repeat(start.line() - 1 - lineEnds(above)) + own);
    }

    private static void write(MutantResult result, String text, Function<String, String> idOfTest, ObjectNode entry) {
        Mutant mutant = result.mutant();
        entry.put("mutatorName", mutant.operator().words())
                .put("replacement", mutant.replacement())
                .put("description", MutationText.change(mutant))
                .put(
                        "status",
                        switch (result.status()) {
                            case KILLED -> "Killed";
                            case TIMEOUT -> "Timeout";
                            case UNDECIDED -> "Ignored";
                            case SURVIVED -> "Survived";
                            case UNCOVERED -> "NoCoverage";
                        })
                .put("statusReason", reasonFor(result));
        ObjectNode location = entry.putObject("location");
        int line = mutant.location().line();
        location.putObject("start").put("line", line).put("column", column(text, mutant.offset()));
        location.putObject("end")
                .put("line", line + lineEnds(mutant.original()))
                .put("column", column(text, mutant.end()));
        result.reachedBy().stream().map(idOfTest).forEach(entry.putArray("coveredBy")::add);
        if (!result.killedBy().isEmpty()) {
            entry.putArray("killedBy").add(idOfTest.apply(result.killedBy()));
        }
    }

    /** Counted from 1. */
    private static int column(String text, int offset) {
        return offset - text.lastIndexOf('\n', offset - 1);
    }

    private static int lineEnds(String text) {
        return (int) text.chars().filter(each -> each == '\n').count();
    }
}
