package litmus.suite;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import litmus.session.HostTest;
import litmus.source.TestBlock;

/** The declared tests, and the rules by which a new one replaces an old one. */
final class Catalogue {
    private final Set<TestEntry> entries = new LinkedHashSet<>();
    /** Those that may be due, in the same order, so that a cell need not look at every test. */
    private final Set<TestEntry> unsettled = new LinkedHashSet<>();

    private final Map<String, List<TestEntry>> byName = new HashMap<>();
    private final Map<String, List<TestEntry>> byCell = new HashMap<>();
    /** The places of the tests that the running cell has just lost, for their successors. */
    private final Map<String, Long> vacated = new HashMap<>();

    private long nextOrder;

    final RemovedTests removed = new RemovedTests();

    Collection<TestEntry> all() {
        return entries;
    }

    List<TestEntry> due() {
        unsettled.removeIf(test -> !test.isDue());
        return List.copyOf(unsettled);
    }

    /** As {@link #all}, for a caller that may make some of them due. */
    Collection<TestEntry> allToMark() {
        unsettled.clear();
        unsettled.addAll(entries);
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
        entries.remove(test);
        unsettled.remove(test);
        removed.add(test);
        byName.getOrDefault(test.info.name(), new ArrayList<>()).remove(test);
        vacated.putIfAbsent(test.info.name(), test.order);
    }

    TestEntry add(TestBlock block, Group group) {
        makeRoomFor(block.info().name(), group);
        Optional<TestEntry> twin = named(block.info().name()).stream()
                .filter(old -> old.isExotic() && !old.frozen)
                .findFirst();
        TestBlock checked = block.returnsVerdict() && twin.isPresent()
                ? block.withFault("Two EXO_TESTs are named " + block.info().name() + ": this one, at "
                        + block.info().location() + ", and one at "
                        + twin.get().info.location() + ". Rename one.")
                : block;
        return add(new TestEntry(block.info(), group, new TestCode(checked), null));
    }

    TestEntry add(HostTest test, Group group) {
        makeRoomFor(test.info().name(), group);
        return add(new TestEntry(test.info(), group, null, test));
    }

    /** Without ids there is no telling an edited cell from a new one, so the name decides. */
    private void makeRoomFor(String name, Group group) {
        for (TestEntry old : group.origin.cellId().isPresent() ? List.<TestEntry>of() : named(name)) {
            if (!old.frozen && !old.group.equals(group)) {
                remove(old);
            }
        }
    }

    private TestEntry add(TestEntry test) {
        test.order = Objects.requireNonNullElse(vacated.remove(test.info.name()), Long.MAX_VALUE);
        entries.add(test);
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
