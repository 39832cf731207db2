package litmus.internal.build;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells which of a project's own tests a change may affect. For the body of a method, those are the tests that ran it.
 * For anything else, they are all that can reach the file. Tests that use the same static state go together.
 */
public final class AffectedTests {
    private final ProjectChange change;
    private final MethodNumbers numbers;
    private final BitSet methods = new BitSet();
    private final ReachedFiles reshaped;
    private final ReachedFiles edited;
    private final boolean affectsAll;

    /** What is known of a test. */
    public interface Subject {
        /** The binary name of its class. */
        String className();

        /** The numbers of the methods that it ran. */
        BitSet executed();

        boolean isRed();
    }

    /** {@code inInitializers} has the methods that have run for static initializers, and so for whichever test came first */
    public AffectedTests(ProjectChange change, MethodNumbers numbers, BitSet inInitializers) {
        this.change = change;
        this.numbers = numbers;
        Set<String> ids = change.ids();
        Set<String> whole = new HashSet<>(change.idsWithOtherErrors());
        ids.stream().filter(id -> !id.startsWith("file ")).forEach(whole::add);
        Stream<String> classes = change.reshapedClasses().stream().map(type -> type.name);
        for (String method : change.methods()) {
            methods.set(numbers.of(method));
            if (inInitializers.get(numbers.of(method))) {
                change.after().idOf(MethodNumbers.classOf(method)).ifPresent(whole::add);
            }
        }
        classes.forEach(name -> Stream.of(change.before(), change.after())
                .forEach(graph -> graph.idOf(name).ifPresent(whole::add)));
        this.affectsAll =
                ids.contains(ProjectGraph.RESOURCES) || !change.before().fault.equals(change.after().fault);
        this.reshaped = new ReachedFiles(whole, List.of(change.before(), change.after()), numbers);
        this.edited = new ReachedFiles(ids, List.of(change.before()), numbers);
    }

    public <T extends Subject> Set<T> among(Collection<T> tests) {
        Set<T> affected = new HashSet<>();
        for (T test : tests) {
            // A failure names lines, which any edit may have moved.
            if (affectsAll
                    || test.executed().intersects(methods)
                    || reshaped.firstReachedBy(test).isPresent()
                    || (test.isRed() && edited.wasAnyRunBy(test))) {
                affected.add(test);
            }
        }
        if (affected.isEmpty() || affected.size() == tests.size()) {
            return affected;
        }
        List<Set<T>> groups = new ArrayList<>(groupsOf(tests, change.before()));
        groups.addAll(groupsOf(tests, change.after()));
        for (int before = 0; before != affected.size(); ) {
            before = affected.size();
            groups.stream()
                    .filter(group -> !Collections.disjoint(group, affected))
                    .forEach(affected::addAll);
        }
        return affected;
    }

    /** One of a group may leave behind what another finds: in a static field, or in the instance that they share. */
    private <T extends Subject> List<Set<T>> groupsOf(Collection<T> tests, ProjectGraph graph) {
        Map<String, BitSet> usersOfFields = new HashMap<>();
        for (ClassFacts type : graph.classes()) {
            type.methods.forEach((key, code) -> code.staticFields().stream()
                    .filter(field -> !key.startsWith("<clinit>"))
                    .flatMap(field -> graph.state.behind(field).stream())
                    .forEach(field -> usersOfFields
                            .computeIfAbsent(field, unused -> new BitSet())
                            .set(numbers.of(type.name + "." + key))));
        }
        List<Set<T>> groups = new ArrayList<>();
        for (BitSet users : usersOfFields.values()) {
            groups.add(tests.stream()
                    .filter(test -> test.executed().intersects(users))
                    .collect(Collectors.toSet()));
        }
        tests.stream()
                .collect(Collectors.groupingBy(Subject::className, Collectors.toSet()))
                .forEach((name, ofClass) -> {
                    if (runsAsAWhole(name.replace('.', '/'), graph)) {
                        groups.add(ofClass);
                    }
                });
        return groups;
    }

    private static boolean runsAsAWhole(String className, ProjectGraph graph) {
        return graph.idOf(className).stream()
                .flatMap(id -> graph.classesIn(id).stream())
                .anyMatch(type -> type.annotations.stream()
                                .anyMatch(
                                        name -> name.matches(".*/(TestInstance|(Test|Fix)MethodOrder|TestClassOrder)"))
                        || (type.name.equals(className)
                                && type.supertypes.stream().anyMatch(parent -> runsAsAWhole(parent, graph))));
    }
}
