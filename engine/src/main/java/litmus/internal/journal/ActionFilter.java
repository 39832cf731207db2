package litmus.internal.journal;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.journal.Action.Ending;

/**
 * Leaves out the actions that are no longer part of the notebook, and those that left nothing behind: an earlier run of
 * a test, or the initializer of a variable that was declared again or dropped before anything read it.
 */
public final class ActionFilter {
    private final Timeline timeline;
    private final Effects effects;

    /** The variables that later actions read before declaring them again. */
    private final Set<String> read = new HashSet<>();

    private final Set<String> declaredLater = new HashSet<>();

    /** The tests of which a run has been kept for the next {@code ctest_do} to find. */
    private final Set<Long> listedByCTest = new HashSet<>();

    private boolean callsCTest;

    private ActionFilter(Timeline timeline) {
        this.timeline = timeline;
        this.effects = new Effects(timeline);
    }

    /** The runs of the replay plan always stay. */
    public static List<Action> needed(List<Action> actions, Timeline timeline) {
        ActionFilter filter = new ActionFilter(timeline);
        List<Action> kept = new ArrayList<>();
        for (int index = actions.size() - 1; index >= 0; index--) {
            Action action = actions.get(index);
            if (filter.isListedByCTest(action) || action.pass().isPresent() || filter.matters(action)) {
                kept.add(action);
                filter.keep(action);
            }
        }
        Collections.reverse(kept);
        return kept;
    }

    private boolean isListedByCTest(Action action) {
        return callsCTest
                && action instanceof Action.Test test
                && listedByCTest.add(test.test().declared());
    }

    private boolean matters(Action action) {
        if (action instanceof Action.Test test) {
            // Nothing tells which later code reads the files or settings that an earlier run left.
            return test.isReported() || effects.reachesOutside(test);
        } else if (timeline.cellAt(action.moment()).isSuperseded) {
            return false;
        } else if (action instanceof Action.Plain plain && plain.isInitializer()) {
            String id = plain.variableId();
            boolean isGone = declaredLater.contains(id)
                    || timeline.at(id, timeline.end()).isEmpty();
            return read.contains(id)
                    || (action.ending() != Ending.CUT_SHORT && !(isGone && effects.isSelfContained(plain)));
        }
        return action.ending() != Ending.CUT_SHORT;
    }

    private void keep(Action action) {
        if (action instanceof Action.Plain plain && plain.isInitializer()) {
            declaredLater.add(plain.variableId());
            read.remove(plain.variableId());
        }
        effects.reach(action).forEach(reached -> read.add(reached.id()));
        if (!(action instanceof Action.Test) && effects.usage(action).state().has(Trait.RUNS_TESTS)) {
            callsCTest = true;
            listedByCTest.clear();
        }
    }
}
