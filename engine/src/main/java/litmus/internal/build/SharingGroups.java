package litmus.internal.build;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BooleanSupplier;
import litmus.internal.build.AffectedTests.Subject;
import litmus.internal.worker.SharedStateWatch;

/**
 * Groups a project's own tests by what one may leave for another to find: a static field, a file, a setting, something in the
 * JDK or in a library, or the instance of their class. The tests of a group give the verdicts of a whole run only if they all run, and in order.
 */
public final class SharingGroups {
    private final ProjectGraph graph;
    /** For each static field that can change, the methods that use it. */
    private final Map<String, BitSet> usersOfFields = new HashMap<>();

    private final Map<String, Boolean> runsAsAWhole = new HashMap<>();

    private final OutsideState outside;

    public SharingGroups(ProjectGraph graph, MethodNumbers numbers, BooleanSupplier librariesKeepState) {
        this.graph = graph;
        this.outside = new OutsideState(graph, numbers, librariesKeepState);
        for (ClassFacts type : graph.classes()) {
            type.methods.forEach((key, code) -> code.staticFields().stream()
                    .filter(field -> !key.startsWith("<clinit>"))
                    .flatMap(field -> graph.state.behind(field).stream())
                    .forEach(field -> usersOfFields
                            .computeIfAbsent(field, unused -> new BitSet())
                            .set(numbers.of(type.name + "." + key))));
        }
    }

    /** Each has at least two tests, and a test may be in several. */
    public <T extends Subject> List<Set<T>> of(Collection<T> tests) {
        List<Set<T>> groups = new ArrayList<>(byFileOrSetting(tests));
        usersOfFields.values().forEach(users -> groups.add(thatRan(users, tests)));
        for (OutsideState.Piece piece : outside.pieces()) {
            if (!thatRan(piece.changers(), tests).isEmpty()) {
                groups.add(thatRan(piece.users(), tests));
            }
        }
        groups.addAll(tests.stream()
                .filter(test ->
                        runsAsAWhole.computeIfAbsent(test.className(), name -> runsAsAWhole(name.replace('.', '/'))))
                .collect(groupingBy(Subject::className, toSet()))
                .values());
        groups.removeIf(group -> group.size() < 2);
        return groups;
    }

    /** Whether these methods may have left something that only a new JVM is free of. */
    public boolean outlastsLoader(BitSet executed) {
        return outside.outlastsLoader(executed);
    }

    /** Adds to {@code tests} every group that has one of them, until there is no more to add. */
    public static <T> void complete(Set<T> tests, List<Set<T>> groups) {
        for (int before = 0; before != tests.size(); ) {
            before = tests.size();
            groups.stream().filter(group -> !Collections.disjoint(tests, group)).forEach(tests::addAll);
        }
    }

    private static <T extends Subject> Set<T> thatRan(BitSet methods, Collection<T> tests) {
        return tests.stream()
                .filter(test -> test.executed().intersects(methods))
                .collect(toSet());
    }

    private static <T extends Subject> Collection<Set<T>> byFileOrSetting(Collection<T> tests) {
        Map<String, Set<T>> users = new HashMap<>();
        for (T test : tests) {
            test.left()
                    .forEach(name ->
                            users.computeIfAbsent(name, key -> new HashSet<>()).add(test));
        }
        for (T test : users.isEmpty() ? List.<T>of() : tests) {
            test.used().stream().map(users::get).filter(Objects::nonNull).forEach(group -> group.add(test));
        }
        users.computeIfPresent(SharedStateWatch.DEFAULTS, (name, group) -> new HashSet<>(tests));
        return users.values();
    }

    private boolean runsAsAWhole(String className) {
        return graph.idOf(className).stream()
                .flatMap(id -> graph.classesIn(id).stream())
                .anyMatch(type -> type.annotations.stream()
                                .anyMatch(
                                        name -> name.matches(".*/(TestInstance|(Test|Fix)MethodOrder|TestClassOrder)"))
                        || (type.name.equals(className)
                                && type.supertypes.stream().anyMatch(this::runsAsAWhole)));
    }
}
