package litmus.internal.repl;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.journal.Action;
import litmus.internal.journal.ActionFilter;
import litmus.internal.journal.ActionOrder;
import litmus.internal.journal.Effects;
import litmus.internal.journal.JournalCell;
import litmus.internal.journal.Timeline;

/** Chooses the actions of a session that a saved file repeats. */
final class SavedActions {
    /** {@link CellList} writes {@code %package} where it is needed. */
    private static final Pattern ONLY_SHOWS = Pattern.compile(
            "[%/](vars|methods|types|imports|list|help|save|edit|exit|package|tests|deps|watch|trace|export|draw|coverage|mutate)");

    private static final Pattern SURVIVES_RESET =
            Pattern.compile("%%?(maven|addmaven|loadfrompom|classpath|jars|writefile).*");

    private SavedActions() {}

    /** In the order of the file, where each later {@linkplain Action#pass pass} of the replay plan follows all else. */
    static List<Action> of(Timeline timeline) {
        long reset = timeline.lastReset(timeline.end());
        Effects effects = new Effects(timeline);
        List<Action> actions = ActionOrder.of(timeline, ActionOrder.SetUpCode.AS_FIRST_RUN).stream()
                .filter(action -> action.moment() < reset ? survivesReset(action) : isWorthSaving(action, effects))
                .map(SavedActions::outsideThePlanIfHidden)
                .sorted(Comparator.comparingInt(SavedActions::passOf))
                .toList();
        return ActionFilter.needed(withoutHarmlessFailures(withoutNeedlessPasses(actions), timeline), timeline);
    }

    /** The entries that were interrupted after they may have changed something, which no file can repeat. */
    static List<JournalCell> cutShort(Timeline timeline) {
        long reset = timeline.lastReset(timeline.end());
        Effects effects = new Effects(timeline);
        return ActionOrder.of(timeline, ActionOrder.SetUpCode.AS_FIRST_RUN).stream()
                .filter(action -> action.moment() > reset
                        && action.ending() == Action.Ending.CUT_SHORT
                        && action instanceof Action.Plain plain
                        && effects.mayLeaveChanges(plain))
                .map(action -> timeline.cellAt(action.moment()))
                .distinct()
                .toList();
    }

    static int passOf(Action action) {
        return action.pass().orElse(0);
    }

    private static boolean survivesReset(Action action) {
        return action instanceof Action.Magic magic
                && SURVIVES_RESET.matcher(magic.name()).matches();
    }

    private static boolean isWorthSaving(Action action, Effects effects) {
        if (action instanceof Action.Magic magic) {
            return !ONLY_SHOWS.matcher(magic.name()).matches();
        } else if (action instanceof Action.Plain plain) {
            return plain.ending() != Action.Ending.CUT_SHORT
                    && (plain.isInitializer() || plain.pass().isPresent() || !effects.isPure(plain));
        }
        return !(action instanceof Action.Test) || action.isReported() || passOf(action) > 0;
    }

    /** Code that failed stays if it may have changed something first, or if it declares a variable that later code names. */
    private static List<Action> withoutHarmlessFailures(List<Action> actions, Timeline timeline) {
        Effects effects = new Effects(timeline);
        Set<String> usedLater = new HashSet<>();
        timeline.allAt(timeline.end()).forEach(defined -> usedLater.addAll(defined.uses()));
        Deque<Action> kept = new ArrayDeque<>();
        for (int index = actions.size() - 1; index >= 0; index--) {
            Action action = actions.get(index);
            if (action instanceof Action.Plain plain) {
                boolean isNamedLater = usedLater.remove(plain.variableId());
                if (plain.ending() == Action.Ending.FAILED
                        && !isNamedLater
                        && plain.pass().isEmpty()
                        && !effects.mayLeaveChanges(plain)) {
                    continue;
                }
            }
            usedLater.addAll(action.uses());
            kept.addFirst(action);
        }
        return List.copyOf(kept);
    }

    /** The file does not ask for a hidden test, as the user did, so that needs no set-up of its own there. */
    private static Action outsideThePlanIfHidden(Action action) {
        return action instanceof Action.Test run && run.test().info().tags().hidden()
                ? new Action.Test(run.moment(), run.test(), run.usage(), run.isReported(), OptionalInt.empty())
                : action;
    }

    /**
     * A pass is needless if it gives no verdict, or if a longer one runs all its tests too, in the same order. Of pass 0
     * only the tests go, as its plain code is the notebook's own.
     */
    private static List<Action> withoutNeedlessPasses(List<Action> actions) {
        Map<Integer, List<Long>> tests = new HashMap<>();
        Set<Integer> needed = new HashSet<>();
        for (Action action : actions) {
            if (action instanceof Action.Test run && run.pass().isPresent()) {
                tests.computeIfAbsent(passOf(run), pass -> new ArrayList<>())
                        .add(run.test().declared());
                if (run.isReported()) {
                    needed.add(passOf(run));
                }
            }
        }
        tests.keySet().retainAll(needed);
        tests.forEach((pass, own) -> {
            if (tests.values().stream().anyMatch(other -> extendsInOrder(other, own))) {
                needed.remove(pass);
            }
        });
        return actions.stream()
                .filter(action -> action.pass().isEmpty()
                        || needed.contains(passOf(action))
                        || (passOf(action) == 0 && action instanceof Action.Plain))
                .toList();
    }

    private static boolean extendsInOrder(List<Long> longer, List<Long> shorter) {
        return longer.size() > shorter.size()
                && longer.stream()
                        .filter(Set.copyOf(shorter)::contains)
                        .toList()
                        .equals(shorter);
    }
}
