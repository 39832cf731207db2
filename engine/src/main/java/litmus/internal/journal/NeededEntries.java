package litmus.internal.journal;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.journal.Journal.Dated;
import litmus.internal.session.Magic;
import litmus.internal.session.MagicCall;

/**
 * Chooses the entries of a live session's journal that an export or a saved file may still need. Those are the cell runs that
 * are recent or still count, and the definitions and imports that were in force when one of them ran.
 */
final class NeededEntries {
    /** Stands for the imports among the ids of definitions. */
    private static final String IMPORTS = "imports";

    private final Journal.InUse session;
    private final Timeline timeline;
    private final Effects effects;
    private final List<Run> runs = new ArrayList<>();
    private final Set<Long> kept = new HashSet<>();
    /** The moments at which a reader may ask what names mean. */
    private final NavigableSet<Long> asked = new TreeSet<>();

    private final NavigableSet<Long> declaredTests = new TreeSet<>();
    /** The definitions that the code which stays reaches. Going backwards, a variable's declaration takes it out. */
    private final Set<String> read = new HashSet<>();
    /** Those that a lambda or an object may read at any time. */
    private final Set<String> readByStoredCode = new HashSet<>();

    private final Map<Long, Set<Long>> setUp;

    /** The moments of the plain code that built the values which the code that stays found. */
    private final Set<Long> neededSetUp = new HashSet<>();

    private long lastCTestCall;

    /** The entries from the start of a cell's run up to that of the next. */
    private record Run(long start, long position, List<Dated> entries) {
        long end() {
            return entries.get(entries.size() - 1).moment();
        }

        Stream<MagicCall> calls() {
            return entries.stream()
                    .flatMap(dated -> dated.entry() instanceof JournalEntry.Called called
                            ? Stream.of(called.call())
                            : Stream.empty());
        }
    }

    private NeededEntries(List<Dated> entries, Map<Long, Set<Long>> setUp, Journal.InUse session) {
        this.setUp = setUp;
        this.session = session;
        this.timeline = new Timeline(entries);
        this.effects = new Effects(timeline);
        for (Dated dated : entries) {
            JournalEntry entry = dated.entry();
            if (entry instanceof JournalEntry.CellBegan began) {
                runs.add(new Run(dated.moment(), began.position(), new ArrayList<>()));
            } else if (entry instanceof JournalEntry.TestDropped dropped) {
                declaredTests.add(dropped.test().declared());
            }
            if (runs.isEmpty()
                    || entry instanceof JournalEntry.Closed
                    || entry instanceof JournalEntry.CellDeleted
                    || entry instanceof JournalEntry.TestDropped) {
                kept.add(dated.moment());
            }
            if (!runs.isEmpty()) {
                runs.get(runs.size() - 1).entries().add(dated);
            }
        }
        session.tests().forEach(test -> declaredTests.add(test.declared()));
    }

    /** The moments of the entries, and of the runs of tests, to keep. The last {@code recent} cell runs stay whole. */
    static Set<Long> among(List<Dated> entries, Map<Long, Set<Long>> setUp, Journal.InUse session, int recent) {
        NeededEntries needed = new NeededEntries(entries, setUp, session);
        int firstRecent = Math.max(0, needed.runs.size() - recent);
        needed.keepRuns(firstRecent);
        needed.session
                .tests()
                .forEach(test ->
                        needed.keepRunsOf(test, needed.runs.get(firstRecent).start()));
        needed.keepWhatWasInForce();
        needed.keepCells();
        return needed.kept;
    }

    private void keepRuns(int firstRecent) {
        runs.stream()
                .flatMap(run -> plainCodeOf(run).stream())
                .forEach(
                        code -> effects.reachOfStoredCode(code).forEach(reached -> readByStoredCode.add(reached.id())));
        Set<Long> withTests = declaredTests.stream().map(timeline::startOfCell).collect(toSet());
        for (int index = runs.size() - 1; index >= 0; index--) {
            Run run = runs.get(index);
            if (index >= firstRecent || withTests.contains(run.start()) || stillCounts(run)) {
                keepWhole(run);
            } else if (run.calls()
                    .anyMatch(call -> !hasEffect(call, Magic.Effect.NONE) && !hasEffect(call, Magic.Effect.JAVA))) {
                // A library stays on the class path, whatever becomes of the cell that added it.
                kept.add(run.start());
            }
        }
    }

    private boolean stillCounts(Run run) {
        JournalCell cell = timeline.cellAt(run.start());
        if (run.entries().stream().anyMatch(dated -> session.steps().contains(dated.moment()))) {
            return true;
        } else if (cell.isSuperseded || run.end() < timeline.lastReset(Long.MAX_VALUE)) {
            return false;
        }
        return cell.cell().id().isPresent()
                || run.entries().stream().anyMatch(dated -> dated.entry() instanceof JournalEntry.Directive)
                || run.calls()
                        .anyMatch(call -> !hasEffect(call, Magic.Effect.NONE)
                                && !call.name().equalsIgnoreCase("%%test"))
                || plainCodeOf(run).stream().anyMatch(this::stillMatters);
    }

    /** Of code that is no step any longer, so that each variable which it changed has been replaced. */
    private boolean stillMatters(Action.Plain code) {
        return neededSetUp.contains(code.moment()) || isRead(code) || !effects.onlyPrintsOrChangesVariables(code);
    }

    private boolean isRead(Action.Plain code) {
        return code.isInitializer()
                && (read.contains(code.variableId()) || readByStoredCode.contains(code.variableId()));
    }

    private boolean hasEffect(MagicCall call, Magic.Effect effect) {
        return session.effectOf().apply(call) == effect;
    }

    private void keepWhole(Run run) {
        asked.add(run.start());
        run.entries().forEach(dated -> kept.add(dated.moment()));
        List<Action.Plain> plainCode = plainCodeOf(run);
        for (int index = plainCode.size() - 1; index >= 0; index--) {
            Action.Plain code = plainCode.get(index);
            neededSetUp.addAll(setUp.getOrDefault(code.moment(), Set.of()));
            read.remove(code.variableId());
            effects.reach(code).forEach(reached -> read.add(reached.id()));
            if (effects.usage(code).state().has(Trait.RUNS_TESTS)) {
                lastCTestCall = Math.max(lastCTestCall, code.moment());
            }
        }
    }

    private List<Action.Plain> plainCodeOf(Run run) {
        List<Action.Plain> code = new ArrayList<>();
        for (Dated dated : run.entries()) {
            if (dated.entry() instanceof JournalEntry.Ran ran) {
                code.add(timeline.firstRunOf(ran, dated.moment()));
            }
        }
        return code;
    }

    /** {@link ActionFilter} needs an earlier run only for what it left outside the session, or for {@code ctest_do}. */
    private void keepRunsOf(TestRecord test, long firstRecentMoment) {
        for (int index = 0; index < test.runs().size(); index++) {
            TestRecord.Run run = test.runs().get(index);
            if (index == test.runs().size() - 1
                    || run.moment() >= firstRecentMoment
                    || run.moment() < lastCTestCall
                    || effects.reachesOutside(
                            new Action.Test(run.moment(), test, run.usage(), false, OptionalInt.empty()))) {
                asked.add(run.moment());
                kept.add(run.moment());
                kept.add(timeline.startOfCell(run.moment()));
            }
        }
    }

    private void keepWhatWasInForce() {
        Map<String, Long> latest = new HashMap<>();
        for (Dated dated : timeline.entries()) {
            if (!asked.headSet(dated.moment(), true).isEmpty()) {
                asked.headSet(dated.moment(), true).clear();
                kept.addAll(latest.values());
                latest = new HashMap<>();
            }
            if (dated.entry() instanceof JournalEntry.Defined defined) {
                latest.put(defined.id(), dated.moment());
            } else if (dated.entry() instanceof JournalEntry.Dropped dropped) {
                latest.put(dropped.id(), dated.moment());
            } else if (dated.entry() instanceof JournalEntry.Imports) {
                latest.put(IMPORTS, dated.moment());
            } else if (dated.entry() instanceof JournalEntry.Closed) {
                latest.clear();
            }
        }
        for (Dated dated : timeline.entries()) {
            if (dated.entry() instanceof JournalEntry.Defined defined && kept.contains(dated.moment())) {
                kept.add(timeline.declared(defined));
            }
        }
    }

    /** Keeps what says which cell each entry is of, and that a later run has replaced that one. */
    private void keepCells() {
        Set<Long> positions = new HashSet<>();
        for (Run run : runs) {
            boolean replacesAKeptRun = positions.contains(run.position()) && !timeline.cellAt(run.start()).isSuperseded;
            if (replacesAKeptRun || run.entries().stream().anyMatch(dated -> kept.contains(dated.moment()))) {
                positions.add(run.position());
                run.entries().stream()
                        .filter(dated -> isFrame(dated.entry()))
                        .forEach(dated -> kept.add(dated.moment()));
            }
        }
    }

    private static boolean isFrame(JournalEntry entry) {
        return entry instanceof JournalEntry.CellBegan
                || entry instanceof JournalEntry.CellEnded
                || entry instanceof JournalEntry.Called
                || entry instanceof JournalEntry.Returned;
    }
}
