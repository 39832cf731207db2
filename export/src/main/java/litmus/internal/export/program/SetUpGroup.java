package litmus.internal.export.program;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.internal.export.history.SharedState;
import litmus.internal.journal.Action;

/** Tests, and the steps before and between them, that touch some of the same changing state. Compare by identity. */
final class SetUpGroup {
    /** In the notebook's order. An earlier run of a test counts as a step. */
    final List<Action> actions = new ArrayList<>();
    /** The names of that state, as {@link SharedState} gives them. */
    final Set<String> state = new HashSet<>();
    /** The tests that change something which a later test, or a later section of their own, may see. */
    final List<Action.Test> leaveState = new ArrayList<>();

    /** Whether its set-up runs once for all its tests. Otherwise each test has it afresh. */
    boolean runsOnce;

    List<Action.Test> tests() {
        return actions.stream()
                .filter(Action::isReported)
                .map(Action.Test.class::cast)
                .toList();
    }

    /** The steps before its first test. */
    List<Action> leadingSteps() {
        return actions.stream().takeWhile(action -> !action.isReported()).toList();
    }

    /** The steps after its last test. */
    List<Action> trailingSteps() {
        List<Action.Test> tests = tests();
        return tests.isEmpty()
                ? List.of()
                : actions.subList(actions.indexOf(tests.get(tests.size() - 1)) + 1, actions.size());
    }

    /** All but the steps that nothing could notice. */
    List<Action> neededActions() {
        return state.contains(SharedState.OUTSIDE)
                ? actions
                : actions.subList(0, actions.size() - trailingSteps().size());
    }

    /** Whether its tests give their verdicts only in the notebook's order. */
    boolean isOrdered() {
        return runsOnce
                && (!leaveState.isEmpty()
                        || leadingSteps().size()
                                        + tests().size()
                                        + trailingSteps().size()
                                < actions.size());
    }
}
