package litmus.internal.projecttest;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import litmus.internal.build.SharingGroups;

/** The run of those of a project's tests that one change affects. It keeps the tests that share state in their order. */
final class PartialRun {
    private final List<Set<ProjectTest>> groups;
    /** For each test that has run, how many launches came before its own. */
    private final Map<ProjectTest, Integer> turns = new HashMap<>();

    private final Set<ProjectTest> repeated = new HashSet<>();
    private int launches;

    /** {@code groups} are the tests that share state, as far as their earlier runs tell. */
    PartialRun(List<Set<ProjectTest>> groups) {
        this.groups = groups;
    }

    /**
     * These tests, a list for each class. The classes that are likeliest to have news come first, and then the quick ones, but
     * each comes after those that may leave something for it.
     */
    List<List<ProjectTest>> inTurns(Collection<ProjectTest> tests, List<String> savedFiles) {
        List<String> stems = savedFiles.stream()
                .map(file -> file.replaceAll(".*/|\\.java$", ""))
                .toList();
        Map<String, List<ProjectTest>> byClass = tests.stream().collect(groupingBy(ProjectTest::className));
        List<List<ProjectTest>> byNews = byClass.values().stream()
                .sorted(Comparator.comparing((List<ProjectTest> ofClass) ->
                                stems.stream().noneMatch(ProjectTests.simpleName(ofClass.get(0).className)::contains))
                        .thenComparing(ofClass -> ofClass.stream().noneMatch(ProjectTest::isRed))
                        .thenComparingDouble(ofClass -> ofClass.stream()
                                .mapToDouble(test -> test.seconds)
                                .sum()))
                .toList();
        Map<String, Set<String>> earlier = earlierClasses(new HashSet<>(tests));
        Set<String> order = new LinkedHashSet<>();
        for (List<ProjectTest> ofClass : byNews) {
            Set<String> needed = new TreeSet<>();
            for (Deque<String> open = new ArrayDeque<>(List.of(ofClass.get(0).className)); !open.isEmpty(); ) {
                String next = open.pop();
                if (!order.contains(next) && needed.add(next)) {
                    open.addAll(earlier.getOrDefault(next, Set.of()));
                }
            }
            order.addAll(needed);
        }
        return order.stream().map(name -> requireNonNull(byClass.get(name))).toList();
    }

    void noteLaunch(List<ProjectTest> tests) {
        tests.forEach(test -> turns.put(test, launches));
        launches++;
    }

    boolean hasBegun() {
        return launches > 0;
    }

    /**
     * The tests of the groups that have run only in part, or out of order. Only a run shows what a new or edited test shares.
     *
     * @param known the groups, with what this run has shown
     */
    Set<ProjectTest> outOfTurn(List<Set<ProjectTest>> known) {
        Set<ProjectTest> tests = new HashSet<>();
        known.stream().filter(this::isOutOfTurn).forEach(tests::addAll);
        SharingGroups.complete(tests, known);
        return tests;
    }

    /** Starts another round for these tests. False if they have all had one, as when some of them cannot run. */
    boolean repeat(Set<ProjectTest> tests) {
        turns.clear();
        return repeated.addAll(tests);
    }

    private boolean isOutOfTurn(Set<ProjectTest> group) {
        List<Integer> own = group.stream()
                .filter(turns::containsKey)
                .sorted(Comparator.comparing(ProjectTest::className)
                        .thenComparingInt(test -> turns.getOrDefault(test, 0)))
                .map(test -> turns.getOrDefault(test, 0))
                .toList();
        return !own.isEmpty()
                && (own.size() < group.size()
                        || !own.equals(own.stream().sorted().toList()));
    }

    /** For each class, those that come just before it in a group. */
    private Map<String, Set<String>> earlierClasses(Set<ProjectTest> tests) {
        Map<String, Set<String>> earlier = new HashMap<>();
        for (Set<ProjectTest> group : groups) {
            List<String> classes = group.stream()
                    .filter(tests::contains)
                    .map(ProjectTest::className)
                    .distinct()
                    .sorted()
                    .toList();
            for (int at = 1; at < classes.size(); at++) {
                earlier.computeIfAbsent(classes.get(at), name -> new HashSet<>())
                        .add(classes.get(at - 1));
            }
        }
        return earlier;
    }
}
