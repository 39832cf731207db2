package litmus.internal.export.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Timeline;
import litmus.internal.export.history.Version;
import litmus.internal.export.text.JavaCode;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;

/** Sorts the final definitions into the program and its tests. */
public final class SourceSetChooser {
    /** The packages, and the Maven groups, of the libraries that only tests use. */
    public static final String TEST_LIBRARIES =
            "(org\\.(junit|assertj|hamcrest|mockito|opentest4j)|junit|net\\.jqwik)\\b";

    private static final Pattern TEST_IMPORT =
            Pattern.compile("(static )?(litmus\\.(?!display)|" + TEST_LIBRARIES + ").*");
    public static final Pattern TEST_NAME = Pattern.compile("\\borg\\.(junit|assertj|hamcrest|mockito)\\.");

    private final NotebookHistory history;
    private final Set<Version> ofTests = new HashSet<>();

    SourceSetChooser(NotebookHistory history, FieldInitializers fields) {
        this.history = history;
        Map<Version, List<Version>> users = new HashMap<>();
        Deque<Version> open = new ArrayDeque<>();
        for (Version version : history.versions().finals().values()) {
            Set<String> uses = new HashSet<>();
            version.definitions.forEach(defined -> uses.addAll(defined.uses()));
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            history.versions()
                    .bind(uses, version.view)
                    .values()
                    .forEach(used -> users.computeIfAbsent(used, key -> new ArrayList<>())
                            .add(version));
            if (version.definitions.stream().anyMatch(this::isWrittenForTests)) {
                open.add(version);
            }
        }
        while (!open.isEmpty()) {
            Version version = open.pop();
            if (ofTests.add(version)) {
                open.addAll(users.getOrDefault(version, List.of()));
            }
        }
        // A variable that only a step sets, and only tests read, is the tests' own.
        for (Version version : history.versions().finals().values()) {
            if (version.kind == Part.Kind.VARIABLE
                    && fields.inlineInitializer(version).isEmpty()
                    && ofTests.containsAll(users.getOrDefault(version, List.of()))) {
                ofTests.add(version);
            }
        }
    }

    boolean isOfTests(Version version) {
        return !version.isFinal || ofTests.contains(version);
    }

    private boolean isWrittenForTests(JournalEntry.Defined defined) {
        Timeline timeline = history.timeline();
        String code = JavaCode.of(timeline.part(defined), timeline.part(defined).tokens());
        return timeline.isInTestCell(defined)
                || TEST_NAME.matcher(code).find()
                || history.libraries().usedBy(code, timeline.end()).values().stream()
                        .flatMap(name -> name.texts().stream())
                        .anyMatch(TEST_IMPORT.asMatchPredicate());
    }
}
