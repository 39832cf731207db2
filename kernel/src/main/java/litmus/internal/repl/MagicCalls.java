package litmus.internal.repl;

import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import litmus.internal.journal.Action;
import litmus.internal.journal.JournalCell;
import litmus.internal.journal.Timeline;
import litmus.internal.session.MagicCall;

/** Says in the course of which magic something happened, and whether a saved file has that magic or what it did. */
final class MagicCalls {
    private final Timeline timeline;
    private final NavigableMap<Long, Action.Magic> byMoment = new TreeMap<>();

    /** The calls that declared a test which must move, because a variable of its set-up was declared again. */
    private final Set<Long> withMovedTests = new HashSet<>();

    MagicCalls(List<Action> actions, Timeline timeline) {
        this.timeline = timeline;
        for (Action action : actions) {
            if (action instanceof Action.Magic magic) {
                byMoment.put(magic.moment(), magic);
            }
        }
        for (Action action : actions) {
            if (action instanceof Action.Test run && SavedActions.passOf(run) > 0) {
                around(run.test().declared()).forEach(magic -> withMovedTests.add(magic.moment()));
            }
        }
    }

    /** As it was typed. */
    static String textOf(Action.Magic magic) {
        String body = magic.call().body();
        return (magic.target() + " " + firstLineOf(magic)).strip()
                + (body.isBlank() ? "" : "\n" + body.stripTrailing());
    }

    static String firstLineOf(Action.Magic magic) {
        MagicCall call = magic.call();
        return ((call.name().equals("!") ? "!" : call.name() + " ") + call.arguments()).strip();
    }

    /** Whether the file has the call itself, as with {@code /open}, and so none of the code that it ran. */
    boolean isSavedWhole(Action.Magic magic) {
        // A command may have written files before it failed.
        boolean isFailedCommand =
                magic.ending() == Action.Ending.FAILED && magic.name().matches("!|%system|%%(ba)?sh");
        return (magic.ending() == Action.Ending.WELL || isFailedCommand)
                && !magic.name().matches("%%test|%%tspec|%refresh")
                && !withMovedTests.contains(magic.moment());
    }

    /** False for the {@code %maven} with which a {@code %%test} cell fetches the launcher for a JUnit class. */
    boolean wasWrittenByUser(Action.Magic magic) {
        return around(magic.moment()).stream()
                .limit(1)
                .noneMatch(outer -> outer.name().equals("%%test")
                        && !outer.call().body().contains(magic.call().arguments()));
    }

    /** The calls that were running at this moment, the innermost first. */
    List<Action.Magic> around(long moment) {
        JournalCell cell = timeline.cellAt(moment);
        return byMoment.headMap(moment, false).descendingMap().values().stream()
                .takeWhile(magic -> timeline.cellAt(magic.moment()).equals(cell))
                .filter(magic -> moment
                        < timeline.returnOf(magic.moment())
                                .orElse(isSavedWhole(magic) ? magic.moment() : Long.MAX_VALUE))
                .toList();
    }

    /** The moment of the first {@code %scope} after this one, or the end of the session. */
    long endOfChapter(long moment) {
        return byMoment.tailMap(moment, false).values().stream()
                .filter(magic -> magic.name().equals("%scope"))
                .map(Action::moment)
                .findFirst()
                .orElse(timeline.end());
    }
}
