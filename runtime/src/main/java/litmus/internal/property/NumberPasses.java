package litmus.internal.property;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** The ways of shrinking that keep a case's shape, and make its numbers simpler. */
final class NumberPasses {
    /** How many later numbers each one is paired with. */
    private static final int NEIGHBOURS = 8;
    /** A failure may need an even number, or one of a few small ones, which halving would pass over. */
    private static final int SMALL_STEPS = 10;
    /** Enough for the first capital letter and the first digit. */
    private static final int SMALL_VALUES = 64;

    private final Shrinker shrinker;

    NumberPasses(Shrinker shrinker) {
        this.shrinker = shrinker;
    }

    /** For a failure that needs some values to be equal. */
    void lowerEqualNumbers() {
        Example example = shrinker.best();
        IntStream.range(0, example.choices().size())
                .filter(at -> example.choices().get(at).isNumber())
                .boxed()
                .collect(groupingBy(at -> example.choices().get(at).value(), LinkedHashMap::new, toList()))
                .values()
                .stream()
                .filter(places -> places.size() > 1)
                .forEach(this::lower);
    }

    /** Pairs go together too, since two numbers that must stay close would otherwise take turns for ever. */
    void lowerEachAndPairs() {
        for (int at = 0; at < shrinker.best().choices().size(); at++) {
            lower(List.of(at));
        }
        forEachPair((first, second) -> {
            if (!choice(second).isSimplest()) {
                lower(List.of(first, second));
            }
        });
    }

    /** For a failure that needs a sum. The second number wraps round, as the sum may have. */
    void shiftBetweenPairs() {
        forEachPair((first, second) -> {
            long[] values = shrinker.best().values();
            Choice from = choice(first);
            Choice to = choice(second);
            LongPredicate shifts = amount -> {
                long[] shifted = values.clone();
                shifted[first] = from.at(from.distance() - amount);
                long sum = to.value() + (from.value() - shifted[first]);
                long width = to.max() - to.min() + 1;
                shifted[second] = width > 0 ? to.min() + Math.floorMod(sum - to.min(), width) : sum;
                return shrinker.improves(shifted);
            };
            if (!shifts.test(from.distance())) {
                Shrinker.asManyAsWork(from.distance(), shifts);
            }
        });
    }

    /** Makes one choice simpler at the cost of a later one, which is then lowered as far as it will go. */
    void tradeWithLater() {
        for (int first = 0; first < shrinker.best().choices().size(); first++) {
            for (int second = first + 1;
                    second < Math.min(shrinker.best().choices().size(), first + NEIGHBOURS);
                    second++) {
                Choice from = choice(first);
                Choice to = choice(second);
                long[] values = shrinker.best().values();
                for (long other :
                        from.isSimplest() ? new long[0] : new long[] {from.value(), to.max(), to.min(), -to.value()}) {
                    for (long lower : new long[] {from.simplest(), from.at(from.distance() - 1), to.value()}) {
                        values[first] = lower;
                        values[second] = other;
                        shrinker.improves(values.clone());
                    }
                }
            }
        }
    }

    /** Moves the numbers at these places towards their simplest values, all by the same distance. */
    private void lower(List<Integer> places) {
        Example example = shrinker.best();
        if (places.get(places.size() - 1) >= example.choices().size()) {
            return;
        }
        long most = places.stream()
                .map(at -> choice(at).distance())
                .min(Long::compareUnsigned)
                .orElseThrow();
        LongPredicate lowersBy = amount -> {
            long[] values = example.values();
            for (int at : places) {
                Choice choice = example.choices().get(at);
                values[at] = choice.at(choice.distance() - amount);
            }
            return shrinker.improves(values);
        };
        if (most == 0 || lowersBy.test(most)) {
            return;
        }
        long small = Long.compareUnsigned(most, SMALL_STEPS) < 0 ? most : SMALL_STEPS;
        for (long left = 1; left < SMALL_VALUES && Long.compareUnsigned(left, most) < 0; left++) {
            if (lowersBy.test(most - left)) {
                return;
            }
        }
        for (long step = 1; step <= small && example.equals(shrinker.best()); step++) {
            long size = step;
            Shrinker.asManyAsWork(Long.divideUnsigned(most, size), count -> lowersBy.test(count * size));
        }
        if (example.equals(shrinker.best())) {
            changeSide(example, places);
        }
    }

    /** From -2 to 2, and from 2 to -1. */
    private void changeSide(Example example, List<Integer> places) {
        long[] values = example.values();
        places.forEach(at -> values[at] = values[at] < 0 ? -values[at] : 1 - values[at]);
        shrinker.improves(values);
    }

    private void forEachPair(BiConsumer<Integer, Integer> pass) {
        for (int first = 0; first < shrinker.best().choices().size(); first++) {
            int paired = 0;
            for (int second = first + 1; second < shrinker.best().choices().size() && paired < NEIGHBOURS; second++) {
                if (choice(first).isNumber()
                        && !choice(first).isSimplest()
                        && choice(second).isNumber()) {
                    paired++;
                    pass.accept(first, second);
                }
            }
        }
    }

    private Choice choice(int at) {
        return shrinker.best().choices().get(at);
    }
}
