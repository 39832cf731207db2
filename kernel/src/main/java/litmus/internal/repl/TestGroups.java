package litmus.internal.repl;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.journal.Action;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.TestRecord;
import litmus.internal.journal.Timeline;
import litmus.internal.source.TestBlock;

/** Sorts a session's tests into {@linkplain TestGroup groups}, and says at which action the file is to have each group. */
final class TestGroups {
    private final Timeline timeline;
    private final MagicCalls magics;
    private final Map<Object, TestGroup> byKey = new HashMap<>();
    private final List<TestRecord> dropped = new ArrayList<>();

    /** In the order of their first tests. */
    private final Map<TestGroup, Action.Test> places = new LinkedHashMap<>();

    TestGroups(List<Action> actions, Timeline timeline, MagicCalls magics) {
        this.timeline = timeline;
        this.magics = magics;
        Set<Long> seen = new HashSet<>();
        for (Action action : actions) {
            if (action instanceof Action.Test run) {
                TestGroup group = of(run.test());
                if (seen.add(run.test().declared())) {
                    group.tests.add(run.test());
                }
                places.merge(group, run, TestGroups::betterPlace);
            }
        }
        for (Journal.Dated dated : timeline.entries()) {
            if (dated.entry() instanceof JournalEntry.TestDropped drop) {
                dropped.add(drop.test());
            }
        }
    }

    /** The names of the dropped tests that the text of this group still declares. */
    Stream<String> droppedFrom(TestGroup group) {
        return dropped.stream()
                .filter(test -> of(test).equals(group) && group.tests.stream().anyMatch(live -> sharePart(live, test)))
                .map(test -> test.info().name());
    }

    /** The names of the dropped tests that were declared between two moments. */
    Stream<String> droppedBetween(long start, long end) {
        return dropped.stream()
                .filter(test -> start < test.declared() && test.declared() < end)
                .map(test -> test.info().name());
    }

    TestGroup of(TestRecord test) {
        Optional<Action.Magic> magic = magics.around(test.declared()).stream().findFirst();
        return byKey.computeIfAbsent(
                TestGroup.keyOf(test, magic),
                key -> new TestGroup(magic, timeline.cellAt(test.declared()).cell()));
    }

    /** The groups with tests that the session still has, each with the run at which the file is to have it. */
    Map<TestGroup, Action.Test> places() {
        return places;
    }

    /** A group stands where its last test gave its verdict, but a test with state counts before one without. */
    private static Action.Test betterPlace(Action.Test earlier, Action.Test later) {
        boolean staysEarlier = (earlier.isReported() && !later.isReported())
                || (earlier.pass().isPresent() && later.pass().isEmpty());
        return staysEarlier ? earlier : later;
    }

    /** Also true for two command tests, which have no parts. */
    private static boolean sharePart(TestRecord first, TestRecord second) {
        return first.block().map(TestBlock::part).equals(second.block().map(TestBlock::part));
    }
}
