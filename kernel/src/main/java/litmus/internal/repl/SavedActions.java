package litmus.internal.repl;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.journal.Action;
import litmus.internal.journal.ActionFilter;
import litmus.internal.journal.ActionOrder;
import litmus.internal.journal.Effects;
import litmus.internal.journal.Timeline;

/** Chooses the actions of a session that a saved file repeats. */
final class SavedActions {
    private static final Pattern ONLY_SHOWS =
            Pattern.compile("[%/](vars|methods|types|imports|list|help|save|exit|tests|deps|watch|export)");
    private static final Pattern SURVIVES_RESET =
            Pattern.compile("%%?(maven|addmaven|loadfrompom|classpath|jars|writefile).*");

    private SavedActions() {}

    /** In the order of the file, where each later {@linkplain Action#pass pass} of the replay plan follows all else. */
    static List<Action> of(Timeline timeline) {
        long reset = timeline.lastReset(timeline.end());
        List<Action> all = ActionOrder.of(timeline, ActionOrder.SetUpCode.AS_FIRST_RUN);
        Set<Integer> repeated = repeatedPasses(all);
        Effects effects = new Effects(timeline);
        return ActionFilter.needed(
                all.stream()
                        .filter(action ->
                                action.moment() < reset ? survivesReset(action) : isWorthSaving(action, effects))
                        .filter(action -> !repeated.contains(passOf(action)))
                        .sorted(Comparator.comparingInt(SavedActions::passOf))
                        .toList(),
                timeline);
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
            return plain.ending() == Action.Ending.WELL
                    && (plain.isInitializer() || plain.pass().isPresent() || !effects.isPure(plain));
        }
        return !(action instanceof Action.Test) || action.isReported() || passOf(action) > 0;
    }

    /** The passes whose tests all run in a longer pass too, in the same order. A file with both would have them twice. */
    private static Set<Integer> repeatedPasses(List<Action> actions) {
        Map<Integer, List<Long>> tests = new HashMap<>();
        for (Action action : actions) {
            if (action instanceof Action.Test run && passOf(run) > 0) {
                tests.computeIfAbsent(passOf(run), pass -> new ArrayList<>())
                        .add(run.test().declared());
            }
        }
        Set<Integer> repeated = new HashSet<>();
        tests.forEach((pass, own) -> {
            if (tests.values().stream()
                    .anyMatch(other -> other.size() > own.size()
                            && other.stream().filter(own::contains).toList().equals(own))) {
                repeated.add(pass);
            }
        });
        return repeated;
    }
}
