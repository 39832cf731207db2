package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import litmus.internal.replay.TestStep;
import litmus.internal.session.Cell;
import litmus.internal.session.HostTest;
import org.jspecify.annotations.Nullable;

/** The rows of the tests that {@linkplain HostTest#followsFiles follow files}. They come and go with no cell run. */
public final class FileTests {
    /** Tests that come later are placed behind all that their cell has run. */
    private static final long ROOM_FOR_CELL = 1L << 30;

    private final TestRegistry registry;
    private final NotebookState state;
    private final Consumer<TestEntry> onNew;
    private final Map<HostTest, TestEntry> entries = new HashMap<>();
    private @Nullable CellTests group;
    /** Marks the place in the notebook, which is kept up to date as cells move. */
    private @Nullable TestStep anchor;

    private long lastCount = ROOM_FOR_CELL;

    FileTests(TestRegistry registry, NotebookState state, Consumer<TestEntry> onNew) {
        this.registry = registry;
        this.state = state;
        this.onNew = onNew;
    }

    /** Makes them the running cell's, in place of any that another cell had. */
    public void declare(List<? extends HostTest> tests, CellTests owner) {
        entries.values().stream().filter(registry.all()::contains).forEach(registry::remove);
        entries.clear();
        Optional.ofNullable(anchor).ifPresent(state.tests()::remove);
        group = owner;
        anchor = state.tests().add("", Set.of(), true, Optional.empty());
        tests.forEach(this::add);
    }

    /** False once their cell has run again without them, or has been deleted. */
    public boolean areDeclared() {
        return group != null;
    }

    void forgetCell(Optional<String> cellId) {
        if (group != null && cellId.isPresent() && cellId.equals(group.origin.cellId())) {
            group = null;
        }
    }

    /** Makes the rows those of {@code tests}, and makes due the new and the affected ones. */
    public void follow(List<? extends HostTest> tests, Set<? extends HostTest> affected, String cause) {
        Set<HostTest> kept = new HashSet<>(tests);
        entries.entrySet().removeIf(each -> {
            if (!kept.contains(each.getKey())) {
                registry.remove(each.getValue());
                each.getValue().group.tests.remove(each.getValue());
            }
            return !kept.contains(each.getKey());
        });
        Outline outline = state.outline();
        long position = outline.position();
        Cell running = outline.running();
        TestStep first = requireNonNull(anchor);
        state.resume(Outline.startOfCell(first.position()) + lastCount, first.cell());
        for (HostTest test : tests) {
            TestEntry entry = entries.get(test);
            if (entry == null) {
                add(test);
                lastCount++;
            } else {
                entry.relocate(test.info());
                if (affected.contains(test)) {
                    entry.outdate(cause);
                }
            }
        }
        state.resume(position, running);
        registry.allToMark();
    }

    public boolean isDue(HostTest test) {
        return Optional.ofNullable(entries.get(test)).filter(TestEntry::isDue).isPresent();
    }

    public Set<TestEntry> entriesOf(List<? extends HostTest> tests) {
        return tests.stream().map(entries::get).collect(Collectors.toSet());
    }

    private void add(HostTest test) {
        TestEntry entry = registry.add(test, requireNonNull(group));
        entries.put(test, entry);
        onNew.accept(entry);
    }
}
