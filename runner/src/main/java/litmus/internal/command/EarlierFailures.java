package litmus.internal.command;

import com.fasterxml.jackson.databind.JsonNode;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.notebook.Json;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.select.Selection;

/** What was red in a {@code json} report, for {@code --rerun-failed}. */
final class EarlierFailures {
    private final Map<Path, Set<String>> names = new LinkedHashMap<>();

    EarlierFailures(Path report) throws UnreadableFile {
        JsonNode json = Json.parse(report, TextFile.read(report));
        if (json.path("format").asInt() != 1 || !json.path("tests").isArray()) {
            throw new UnreadableFile(report, "not a report of litmus test. Make one with -r json -o FILE.");
        }
        for (JsonNode test : json.path("tests")) {
            if (!Set.of("passed", "skipped").contains(test.path("status").asText())) {
                names.computeIfAbsent(Path.of(test.path("file").asText()), file -> new HashSet<>())
                        .add(test.path("name").asText());
            }
        }
    }

    List<Path> files() {
        return List.copyOf(names.keySet());
    }

    Set<String> namesIn(Path file) {
        Set<String> found = new HashSet<>();
        names.forEach((failed, tests) -> {
            if (failed.toAbsolutePath().normalize().equals(file.toAbsolutePath().normalize())) {
                found.addAll(tests);
            }
        });
        return found;
    }

    /** The tests to run again. Where a cell or the file itself failed, its tests may never have run, so all do. */
    Selection narrow(Selection selection, Path file) {
        Set<String> failed = namesIn(file);
        boolean isWhole =
                failed.stream().anyMatch(name -> name.matches("cell \\d+") || name.equals(FileRun.UNREADABLE));
        return isWhole ? selection : selection.naming(test -> failed.contains(test.name()));
    }
}
