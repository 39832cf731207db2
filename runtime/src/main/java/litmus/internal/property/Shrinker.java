package litmus.internal.property;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.LongPredicate;
import java.util.function.Predicate;

/** Looks for a simpler failing case. It holds the simplest so far, which the passes edit. */
final class Shrinker {
    /** Counts choices and not time, so that every machine finds the same case. */
    private static final long MAX_CHOICES_TRIED = 5_000_000;

    private static final int MAX_CASES = 20_000;

    private final Function<long[], Optional<Example>> failing;
    private final Set<String> tried = new HashSet<>();
    private Example best;
    private long choicesTried;

    /** The search has used up its effort, or its time. */
    static final class Enough extends RuntimeException {
        private static final long serialVersionUID = 1L;

        Enough() {
            super(null, null, false, false);
        }
    }

    /** {@code failing} runs a case on some choices, and gives what it made of them if it failed. */
    Shrinker(Example first, Function<long[], Optional<Example>> failing) {
        this.best = first;
        this.failing = failing;
    }

    Example shrink() {
        StructurePasses structure = new StructurePasses(this);
        NumberPasses numbers = new NumberPasses(this);
        // The cheap ones come first, and a dearer one runs only when those before it gain nothing.
        List<Runnable> passes = List.of(
                structure::deleteSpans,
                structure::promoteInnerSpans,
                structure::simplifySpans,
                structure::deleteAndCountDown,
                numbers::lowerEqualNumbers,
                numbers::lowerEachAndPairs,
                structure::deleteRuns,
                structure::swapSpans,
                numbers::shiftBetweenPairs,
                numbers::tradeWithLater);
        try {
            for (int at = 0; at < passes.size(); ) {
                Example before = best;
                passes.get(at).run();
                at = best.compareTo(before) < 0 ? 0 : at + 1;
            }
        } catch (Enough enough) {
            // The best so far stands.
        }
        return best;
    }

    Example best() {
        return best;
    }

    /** Whether these choices give a simpler failing case, which then is the best. */
    boolean improves(long[] values) {
        return accepts(values, example -> example.compareTo(best) < 0);
    }

    /** As {@link #improves}, for an edit that would otherwise creep down one by one where it takes nothing out. */
    boolean shortens(long[] values) {
        return accepts(
                values, example -> example.choices().size() < best.choices().size());
    }

    private boolean accepts(long[] values, Predicate<Example> isBetter) {
        if (!tried.add(Arrays.toString(values))) {
            return false;
        }
        choicesTried += values.length;
        if (tried.size() > MAX_CASES || choicesTried > MAX_CHOICES_TRIED) {
            throw new Enough();
        }
        Optional<Example> found = failing.apply(values).filter(isBetter);
        found.ifPresent(example -> best = example);
        return found.isPresent();
    }

    /** Tries ever more of something for as long as that works, up to {@code most}, which is unsigned. */
    static void asManyAsWork(long most, LongPredicate works) {
        long good = 0;
        long bad = 1;
        while (Long.compareUnsigned(bad, most) <= 0 && bad != 0 && works.test(bad)) {
            good = bad;
            bad <<= 1;
        }
        bad = bad == 0 || Long.compareUnsigned(bad, most) > 0 ? most + 1 : bad;
        while (bad - good != 1) {
            long middle = good + ((bad - good) >>> 1);
            if (works.test(middle)) {
                good = middle;
            } else {
                bad = middle;
            }
        }
    }
}
