package litmus.internal.journal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.journal.Action.Ending;
import litmus.internal.source.TestBlock;

/**
 * Lists what a session did in the notebook's order, which is not always the order in which it ran. A test with state
 * comes where the replay plan has it, after its set-up. Any other test comes where it ran.
 */
public final class ActionOrder {
    private final Timeline timeline;
    private final SetUpCode setUpCode;
    private final List<Placed> placed = new ArrayList<>();

    /** The position of the last entry that had one. */
    private long position;

    /** The methods and classes on which a test's set-up is to run, where it stays at its place in the notebook. */
    public enum SetUpCode {
        /** Those that it first ran on. This suits a notebook, whose session replays the set-up when they change. */
        AS_FIRST_RUN,
        /** Those that the test last ran on. This suits a program, which runs everything once. */
        AS_REPLAYED
    }

    private record Placed(Action action, long position) {}

    private ActionOrder(Timeline timeline, SetUpCode setUpCode) {
        this.timeline = timeline;
        this.setUpCode = setUpCode;
    }

    public static List<Action> of(Timeline timeline, SetUpCode setUpCode) {
        ActionOrder order = new ActionOrder(timeline, setUpCode);
        timeline.entries().forEach(dated -> order.read(dated.moment(), dated.entry()));
        // Magics and declarations share the position of the step above them, and the plan's runs keep the plan's order.
        return order.placed.stream()
                .sorted(Comparator.comparingLong((Placed each) -> timeline.lastReset(each.action.moment()))
                        .thenComparingLong(Placed::position)
                        .thenComparingLong(each -> each.action.pass().isPresent() ? 0 : each.action.moment()))
                .map(Placed::action)
                .toList();
    }

    private void read(long moment, JournalEntry entry) {
        if (entry instanceof JournalEntry.CellBegan began) {
            position = began.position();
        } else if (entry instanceof JournalEntry.Directive directive) {
            add(new Action.Declaration(moment, timeline.part(directive.part())), position);
        } else if (entry instanceof JournalEntry.Defined defined) {
            if (!Symbols.isVariable(defined.id()) && timeline.declared(defined) == moment) {
                add(new Action.Declaration(moment, timeline.part(defined)), position);
            }
        } else if (entry instanceof JournalEntry.Ran ran) {
            position = ran.position();
            add(timeline.firstRunOf(ran, moment), position);
        } else if (entry instanceof JournalEntry.Called called) {
            position = called.position();
            Ending ending = timeline.returnOf(moment).isPresent()
                    ? Ending.WELL
                    : timeline.cellAt(moment).ending();
            add(new Action.Magic(moment, called.call(), called.target(), ending), position);
        } else if (entry instanceof JournalEntry.Closed closed) {
            addReplay(closed);
            addOtherTests(closed, moment - 1);
        }
    }

    /** Puts the runs of the replay plan in the place of the first runs of their steps. */
    private void addReplay(JournalEntry.Closed closed) {
        Map<Long, Action> firstRuns = new HashMap<>();
        placed.forEach(each -> firstRuns.put(each.action.moment(), each.action));
        Map<Long, TestRecord> tests = new HashMap<>();
        closed.tests().forEach(test -> tests.put(test.declared(), test));
        Set<Long> replaced = setUpCode == SetUpCode.AS_REPLAYED
                ? closed.replay().replaced()
                : closed.replay().runs().stream()
                        .filter(run -> run.pass() == 0)
                        .map(ReplayRecord.Run::step)
                        .collect(toSet());
        placed.removeIf(each -> replaced.contains(each.action.moment()));
        for (ReplayRecord.Run run : closed.replay().runs()) {
            add(
                    firstRuns.get(run.step()) instanceof Action.Plain first
                            ? replayOf(first, run)
                            : replayOf(requireNonNull(tests.get(run.step())), run),
                    run.position());
        }
    }

    private Action replayOf(Action.Plain first, ReplayRecord.Run run) {
        boolean isAsFirst = setUpCode == SetUpCode.AS_FIRST_RUN && run.pass() == 0;
        return new Action.Plain(
                isAsFirst ? first.moment() : timeline.replayAt(first.moment(), run.codeMoment(), run.declarations()),
                first.part(),
                first.variable(),
                isAsFirst ? first.mutability() : run.mutability(),
                isAsFirst ? first.usage() : run.usage(),
                first.ending(),
                OptionalInt.of(run.pass()));
    }

    private Action replayOf(TestRecord test, ReplayRecord.Run run) {
        long moment = timeline.replayAt(run.codeMoment(), run.codeMoment(), run.declarations());
        return new Action.Test(moment, test, run.usage(), run.isReported(), OptionalInt.of(run.pass()));
    }

    /** Adds every run of the tests whose verdicts the replay plan does not give. */
    private void addOtherTests(JournalEntry.Closed closed, long lastMoment) {
        Set<Long> replayed = closed.replay().runs().stream()
                .filter(ReplayRecord.Run::isReported)
                .map(ReplayRecord.Run::step)
                .collect(toSet());
        for (TestRecord test : closed.tests()) {
            List<TestRecord.Run> runs = test.runs().isEmpty() ? List.of(placeOfUnrun(test, lastMoment)) : test.runs();
            for (int index = 0; !replayed.contains(test.declared()) && index < runs.size(); index++) {
                TestRecord.Run run = runs.get(index);
                boolean isLast = index == runs.size() - 1;
                add(new Action.Test(run.moment(), test, run.usage(), isLast, OptionalInt.empty()), run.position());
            }
        }
    }

    /** A command test, or a test of a closed chapter, stays where it is written. Any other goes to the end. */
    private TestRecord.Run placeOfUnrun(TestRecord test, long lastMoment) {
        if (test.block().isEmpty() && test.unreached().isEmpty()) {
            return new TestRecord.Run(test.declared(), test.position(), Usage.NONE);
        }
        long moment = test.isClosed() ? timeline.endOfCell(test.declared()) : lastMoment;
        // It may never have been compiled.
        Set<String> uses = timeline.idsAmong(test.block().map(TestBlock::words).orElse(Set.of()), moment);
        return new TestRecord.Run(
                moment,
                test.isClosed() ? test.position() : Long.MAX_VALUE,
                new Usage(uses, 0, test.usage().libraries(), test.usage().state()));
    }

    private void add(Action action, long at) {
        placed.add(new Placed(action, at));
    }
}
