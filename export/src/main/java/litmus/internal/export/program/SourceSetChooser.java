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
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Usage;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.Version;
import litmus.internal.journal.JournalEntry;
import litmus.internal.source.Part;

/** Decides which of the final definitions go to {@code src/test}, and which to {@code src/main}. */
public final class SourceSetChooser {
    /** The packages, and the Maven groups, of the libraries that only tests use. */
    public static final String TEST_LIBRARIES =
            "(org\\.(junit|assertj|hamcrest|mockito|opentest4j)|junit|net\\.jqwik)\\b";

    /** Finds such a library in a source file that the session only loaded. */
    public static final Pattern TEST_NAME = Pattern.compile("\\borg\\.(junit|assertj|hamcrest|mockito)\\.");

    private final NotebookHistory history;
    private final Set<Version> inTests = new HashSet<>();

    SourceSetChooser(NotebookHistory history, FieldInitializers fields) {
        this.history = history;
        Map<Version, List<Version>> users = new HashMap<>();
        Deque<Version> open = new ArrayDeque<>();
        for (Version version : history.versions().finals().values()) {
            Set<String> uses = new HashSet<>();
            version.definitions.forEach(defined -> uses.addAll(defined.uses()));
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            history.versions()
                    .bind(uses, version.codeMoment)
                    .values()
                    .forEach(used -> users.computeIfAbsent(used, key -> new ArrayList<>())
                            .add(version));
            if (version.definitions.stream().anyMatch(this::isWrittenForTests)
                    || fields.last(version)
                            .filter(initializer -> usesTestLibrary(initializer.usage()))
                            .isPresent()) {
                open.add(version);
            }
        }
        while (!open.isEmpty()) {
            Version version = open.pop();
            if (inTests.add(version)) {
                open.addAll(users.getOrDefault(version, List.of()));
            }
        }
        // A variable that only a step sets, and only tests read, is the tests' own.
        for (Version version : history.versions().finals().values()) {
            if (version.kind == Part.Kind.VARIABLE
                    && fields.inlineInitializer(version).isEmpty()
                    && inTests.containsAll(users.getOrDefault(version, List.of()))) {
                inTests.add(version);
            }
        }
    }

    boolean belongsToTests(Version version) {
        return !version.isFinal || inTests.contains(version);
    }

    private boolean isWrittenForTests(JournalEntry.Defined defined) {
        return history.timeline().isInTestCell(defined) || usesTestLibrary(defined.usage());
    }

    private static boolean usesTestLibrary(Usage usage) {
        return usage.state().has(StateUse.Trait.USES_CHECKS)
                || usage.libraries().stream().anyMatch(name -> name.matches(TEST_LIBRARIES + ".*"));
    }
}
