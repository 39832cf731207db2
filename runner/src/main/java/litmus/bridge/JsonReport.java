package litmus.bridge;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import litmus.internal.reporter.UniqueNames;
import litmus.junit.Verdicts;
import litmus.result.Status;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;

/** A report of {@code litmus test} as JUnit's dynamic tests, each of which gives its test's verdict. */
final class JsonReport {
    private final JsonNode report;

    JsonReport(Path file) throws IOException {
        report = new ObjectMapper().readTree(file.toFile());
    }

    boolean hasRed() {
        return report.path("summary").path("failed").asInt() > 0;
    }

    List<DynamicContainer> containers() {
        Map<String, List<JsonNode>> byFile = new LinkedHashMap<>();
        report.path("tests")
                .forEach(test -> byFile.computeIfAbsent(test.path("file").asText(), file -> new ArrayList<>())
                        .add(test));
        List<DynamicContainer> containers = new ArrayList<>();
        byFile.forEach((file, tests) -> {
            UniqueNames names = new UniqueNames();
            containers.add(DynamicContainer.dynamicContainer(
                    file,
                    tests.stream()
                            .map(test -> DynamicTest.dynamicTest(
                                    names.of(test.path("name").asText()), source(file, test), () -> replay(file, test)))
                            .toList()));
        });
        return containers;
    }

    /** What an IDE opens. The lines of an {@code .ipynb} file are counted by cell, so it opens at its top. */
    private static URI source(String file, JsonNode test) {
        URI uri = Path.of(file).toAbsolutePath().toUri();
        int line = test.path("line").asInt();
        return line > 0 && !isJupyter(file) ? URI.create(uri + "?line=" + line) : uri;
    }

    private static void replay(String file, JsonNode test) {
        System.out.print(test.path("output").asText());
        List<String> details = new ArrayList<>();
        for (JsonNode failure : test.path("failures")) {
            List<String> sections = new ArrayList<>();
            failure.path("sections").forEach(section -> sections.add(section.asText()));
            details.add(place(failure.path("file").asText(file), failure)
                    + (sections.isEmpty() ? "" : ", in " + String.join(" > ", sections)) + "\n"
                    + failure.path("message").asText());
        }
        String reason = test.path("reason").asText();
        if (!reason.isEmpty() && details.stream().noneMatch(text -> text.endsWith(reason))) {
            details.add(0, reason);
        }
        test.path("hints").forEach(hint -> details.add("HINT: " + hint.asText()));
        Status status = Status.valueOf(test.path("status").asText().toUpperCase(Locale.ROOT));
        int line = isJupyter(file) ? -1 : test.path("line").asInt(-1);
        StackTraceElement frame =
                new StackTraceElement("notebook", "cell" + test.path("cell").asText(""), file, line);
        Verdicts.raise(status, String.join("\n\n", details), List.of(frame));
    }

    private static String place(String file, JsonNode place) {
        int cell = isJupyter(file) ? place.path("cell").asInt() : 0;
        int line = place.path("line").asInt();
        return file + (cell > 0 ? ", cell " + cell : "") + (line > 0 ? ", line " + line : "");
    }

    private static boolean isJupyter(String file) {
        return file.toLowerCase(Locale.ROOT).endsWith(".ipynb");
    }
}
