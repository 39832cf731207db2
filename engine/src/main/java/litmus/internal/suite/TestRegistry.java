package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.NotebookStep;
import litmus.internal.replay.TestStep;
import litmus.internal.session.HostTest;
import litmus.internal.source.TestBlock;

/** The declared tests, and the rules by which a new one replaces an old one. */
final class TestRegistry {
    private final Set<TestEntry> entries = new LinkedHashSet<>();
    /** Those that may be due, in the same order, so that a cell need not look at every test. */
    private final Set<TestEntry> unsettled = new LinkedHashSet<>();

    private final Map<String, List<TestEntry>> byName = new HashMap<>();
    private final Map<String, List<TestEntry>> byCell = new HashMap<>();
    /** The places of the tests that the running cell has just lost, for their successors. */
    private final Map<String, Long> vacated = new HashMap<>();

    /** Those that have gone, or whose rows now read differently, since this was last taken. */
    private final Set<TestEntry> changed = new LinkedHashSet<>();

    private long nextOrder;
    private boolean mayAnyBeDue;

    private final Map<NotebookStep, TestEntry> byStep = new HashMap<>();
    private final NotebookState state;

    TestRegistry(NotebookState state) {
        this.state = state;
    }

    TestEntry of(NotebookStep step) {
        return requireNonNull(byStep.get(step));
    }

    /** Whether a {@code %scope} stands between the test and the running cell. */
    boolean isClosed(TestEntry test) {
        return !test.followsFiles() && state.outline().isClosed(test.step.position());
    }

    boolean isInRunningChapter(TestEntry test) {
        return state.outline()
                .isSameChapter(test.step.position(), state.outline().position() + 1);
    }

    Collection<TestEntry> all() {
        return entries;
    }

    List<TestEntry> inNotebookOrder() {
        return entries.stream()
                .sorted(Comparator.comparingLong(test -> test.step.position()))
                .toList();
    }

    List<TestEntry> ofCell(String cellId) {
        return byCell.getOrDefault(cellId, List.of()).stream()
                .filter(entries::contains)
                .toList();
    }

    void noteChange(TestEntry test) {
        changed.add(test);
    }

    List<TestEntry> takeChanged() {
        List<TestEntry> taken = List.copyOf(changed);
        changed.clear();
        return taken;
    }

    List<TestEntry> due() {
        if (mayAnyBeDue) {
            mayAnyBeDue = false;
            unsettled.clear();
            entries.stream().filter(TestEntry::isDue).forEach(unsettled::add);
        }
        unsettled.removeIf(test -> !test.isDue() || isClosed(test));
        return List.copyOf(unsettled);
    }

    /** As {@link #all}, for a caller that may make some of them due. */
    Collection<TestEntry> allToMark() {
        mayAnyBeDue = true;
        return entries;
    }

    List<TestEntry> named(String name) {
        return List.copyOf(byName.getOrDefault(name, List.of()));
    }

    /** Those that have a result, in the order in which they first got one. */
    List<TestEntry> withResults() {
        return entries.stream()
                .filter(test -> test.result().isPresent())
                .sorted(Comparator.comparingLong(test -> test.order))
                .toList();
    }

    void giveOrder(TestEntry test) {
        test.order = test.order == Long.MAX_VALUE ? nextOrder++ : test.order;
    }

    /** Before a cell runs again, or when it is deleted. */
    void removeCell(Optional<String> cellId) {
        vacated.clear();
        cellId.map(byCell::remove).orElse(List.of()).stream()
                .filter(entries::contains)
                .forEach(this::remove);
    }

    void remove(TestEntry test) {
        changed.add(test);
        entries.remove(test);
        unsettled.remove(test);
        byStep.remove(test.step);
        state.tests().remove(test.step);
        byName.getOrDefault(test.info.name(), new ArrayList<>()).remove(test);
        vacated.putIfAbsent(test.info.name(), test.order);
    }

    TestEntry add(TestBlock block, CellTests group) {
        Optional<TestStep> replaced = makeRoomFor(block.info().name(), group);
        Optional<TestEntry> twin = named(block.info().name()).stream()
                .filter(old -> old.isExotic() && isInRunningChapter(old))
                .findFirst();
        TestBlock checked = block.returnsVerdict() && twin.isPresent()
                ? block.withFault("Two EXO_TESTs are named " + block.info().name() + ": this one, at "
                        + block.info().location() + ", and one at "
                        + twin.get().info.location() + ". Rename one.")
                : block;
        TestCode code = new TestCode(checked);
        StringBuilder text =
                new StringBuilder(block.info().name() + block.info().tags());
        Set<String> words = code.words;
        for (TestCode each : Arrays.asList(code, group.setup, group.teardown)) {
            if (each != null) {
                text.append(each.block.part().text());
                words = StateUse.union(words, each.words);
            }
        }
        TestStep step =
                state.tests().add(text.toString(), words, block.info().tags().has("!once"), replaced);
        return add(new TestEntry(block.info(), group, code, null, step));
    }

    TestEntry add(HostTest test, CellTests group) {
        TestStep step =
                state.tests().add("", Set.of(), true, makeRoomFor(test.info().name(), group));
        return add(new TestEntry(test.info(), group, null, test, step));
    }

    /** Without ids there is no telling an edited cell from a new one, so the name decides. Returns the one that goes. */
    private Optional<TestStep> makeRoomFor(String name, CellTests group) {
        List<TestEntry> replaced = group.origin.cellId().isPresent()
                ? List.of()
                : named(name).stream()
                        .filter(old -> isInRunningChapter(old) && !old.group.equals(group))
                        .toList();
        replaced.forEach(this::remove);
        return replaced.stream().findFirst().map(old -> old.step);
    }

    private TestEntry add(TestEntry test) {
        test.order = Objects.requireNonNullElse(vacated.remove(test.info.name()), Long.MAX_VALUE);
        entries.add(test);
        byStep.put(test.step, test);
        unsettled.add(test);
        byName.computeIfAbsent(test.info.name(), name -> new ArrayList<>()).add(test);
        test.group
                .origin
                .cellId()
                .ifPresent(id ->
                        byCell.computeIfAbsent(id, key -> new ArrayList<>()).add(test));
        test.group.tests.add(test);
        return test;
    }
}
