package litmus.export.program;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.export.story.Story;
import litmus.export.story.Timeline;
import litmus.export.story.Version;
import litmus.export.text.JavaCode;
import litmus.journal.Fact;
import litmus.source.Part;

/** Sorts the final definitions into the program and its tests. */
public final class Sides {
    /** The packages, and the Maven groups, of the libraries that only tests use. */
    public static final String TEST_LIBRARIES =
            "(org\\.(junit|assertj|hamcrest|mockito|opentest4j)|junit|net\\.jqwik)\\b";

    private static final Pattern TEST_IMPORT =
            Pattern.compile("(static )?(litmus\\.(?!display)|" + TEST_LIBRARIES + ").*");
    public static final Pattern TEST_NAME = Pattern.compile("\\borg\\.(junit|assertj|hamcrest|mockito)\\.");

    private final Story story;
    private final Set<Version> ofTests = new HashSet<>();

    Sides(Story story, Fields fields) {
        this.story = story;
        Map<Version, List<Version>> users = new HashMap<>();
        Deque<Version> open = new ArrayDeque<>();
        for (Version version : story.versions().finals().values()) {
            Set<String> uses = new HashSet<>();
            version.definitions.forEach(defined -> uses.addAll(defined.uses()));
            fields.inlineInitializer(version).ifPresent(initializer -> uses.addAll(initializer.uses()));
            story.versions()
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
        for (Version version : story.versions().finals().values()) {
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

    private boolean isWrittenForTests(Fact.Defined defined) {
        Timeline timeline = story.timeline();
        String code = JavaCode.of(timeline.part(defined), timeline.part(defined).tokens());
        return timeline.isInTestCell(defined)
                || TEST_NAME.matcher(code).find()
                || story.libraries().usedBy(code, timeline.end()).values().stream()
                        .flatMap(name -> name.texts().stream())
                        .anyMatch(TEST_IMPORT.asMatchPredicate());
    }
}
