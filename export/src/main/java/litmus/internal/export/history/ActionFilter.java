package litmus.internal.export.history;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.Symbols;
import litmus.internal.export.history.Action.Ending;

/** Leaves out what is no longer part of the notebook, and earlier runs of tests that left nothing behind. */
final class ActionFilter {
    private final Timeline timeline;
    private final Effects effects;
    /** The variables that later actions read before declaring them again. */
    private final Set<String> read = new HashSet<>();

    private final Set<String> declaredLater = new HashSet<>();
    private final Set<Long> listedByCTest = new HashSet<>();
    private boolean callsCTest;

    private ActionFilter(Timeline timeline, Effects effects) {
        this.timeline = timeline;
        this.effects = effects;
    }

    /** The actions that {@code isSetUp} accepts always stay. */
    static List<Action> of(List<Action> actions, Predicate<Action> isSetUp, Timeline timeline, Effects effects) {
        ActionFilter slice = new ActionFilter(timeline, effects);
        List<Action> kept = new ArrayList<>();
        for (int index = actions.size() - 1; index >= 0; index--) {
            Action action = actions.get(index);
            if (slice.isListedByCTest(action) || isSetUp.test(action) || slice.matters(action)) {
                kept.add(action);
                slice.keep(action);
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
            return test.isReported() || effects.changesTheWorld(test);
        } else if (timeline.cellAt(action.moment()).isSuperseded) {
            return false;
        } else if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
            String id = Symbols.variable(plain.variable());
            return read.contains(id)
                    || (action.ending() != Ending.CUT_SHORT
                            && (!declaredLater.contains(id) || !effects.isSelfContained(plain)));
        }
        return action.ending() != Ending.CUT_SHORT;
    }

    private void keep(Action action) {
        if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
            declaredLater.add(Symbols.variable(plain.variable()));
            read.remove(Symbols.variable(plain.variable()));
        }
        effects.reach(action).forEach(reached -> read.add(reached.id()));
        if (!(action instanceof Action.Test) && effects.wordsReachedBy(action).contains("ctest_do")) {
            callsCTest = true;
            listedByCTest.clear();
        }
    }
}
