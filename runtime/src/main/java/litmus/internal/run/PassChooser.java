package litmus.internal.run;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * Chooses a path through a test's sections and generators for each pass. The choices of a pass work as the digits of
 * an odometer: the next pass advances the last one that has another option, and forgets those after it.
 */
final class PassChooser {
    static final int MAX_PASSES = 100_000;
    static final int MAX_DEPTH = 100;

    private static final class PassChoice {
        int index;
        int options;

        @Nullable
        List<?> values;
    }

    /** The body of the test or of an entered section. */
    private static final class SectionLevel {
        @Nullable
        PassChoice choice;

        int sectionsSeen;
    }

    private final List<PassChoice> choices = new ArrayList<>();
    private final Deque<SectionLevel> levels = new ArrayDeque<>(List.of(new SectionLevel()));
    private int used;
    private int passes = 1;

    /** The section's position among its siblings if this pass enters it, and otherwise -1. */
    int enterSection() {
        SectionLevel level = levels.getFirst();
        if (level.choice == null) {
            level.choice = nextChoice();
        }
        int position = level.sectionsSeen++;
        level.choice.options = Math.max(level.choice.options, level.sectionsSeen);
        if (position != level.choice.index) {
            return -1;
        }
        if (levels.size() > MAX_DEPTH) {
            throw new Misuse("Sections may be nested " + MAX_DEPTH + " deep, and these go deeper.");
        }
        levels.push(new SectionLevel());
        return position;
    }

    /** After a {@code return} or {@code break} there may be siblings that no pass has seen, so one more looks. */
    void leaveSection(boolean reachedEnd) {
        levels.pop();
        PassChoice choice = levels.getFirst().choice;
        if (!reachedEnd && choice != null) {
            choice.options = Math.max(choice.options, choice.index + 2);
        }
    }

    @SuppressWarnings("unchecked")
    <T> T generate(Iterable<T> source) {
        PassChoice choice = nextChoice();
        // A list is taken anew in each pass, so that an element changed by one pass does not reach the next.
        if (source instanceof List<T> list && source instanceof RandomAccess) {
            choice.values = list;
        } else if (choice.values == null) {
            List<T> values = new ArrayList<>();
            for (Iterator<T> each = source.iterator(); each.hasNext() && values.size() <= MAX_PASSES; ) {
                values.add(each.next());
            }
            choice.values = values;
        }
        choice.options = choice.values.size();
        if (choice.options > MAX_PASSES) {
            throw tooManyPasses();
        }
        if (choice.index >= choice.options) {
            throw new Misuse(
                    choice.index == 0
                            ? "This generator has no values, so the rest of the test would never run."
                            : "This generator has fewer values than it had in an earlier pass through the test.");
        }
        return (T) choice.values.get(choice.index);
    }

    /** Prepares the next pass, or returns false if every path has been taken. */
    boolean advance() {
        choices.subList(used, choices.size()).clear();
        used = 0;
        levels.clear();
        levels.push(new SectionLevel());
        for (int last = choices.size() - 1; last >= 0; last--) {
            PassChoice choice = choices.get(last);
            if (++choice.index < choice.options) {
                if (++passes > MAX_PASSES) {
                    throw tooManyPasses();
                }
                return true;
            }
            choices.remove(last);
        }
        return false;
    }

    private PassChoice nextChoice() {
        if (used == choices.size()) {
            choices.add(new PassChoice());
        }
        return choices.get(used++);
    }

    private static Misuse tooManyPasses() {
        return new Misuse(
                "A test may take 100,000 passes through its sections and generators, and this one needs more.");
    }
}
