package litmus.internal.property;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import litmus.internal.property.Example.Span;

/** The ways of shrinking that take parts out of a case, or move them. */
final class StructurePasses {
    private static final int LONGEST_RUN = 4;
    /** How far back a length may stand from the elements that it counts, in numbers. */
    private static final int COUNTERS_TRIED = 3;

    private final Shrinker shrinker;

    StructurePasses(Shrinker shrinker) {
        this.shrinker = shrinker;
    }

    /** Takes out a part, and as many of those after it as will go. */
    void deleteSpans() {
        forEachSpan(span -> deleteFrom(span, -1));
    }

    /** For a list whose length was drawn before it, and for numbers that are places in their list. */
    void deleteAndCountDown() {
        forEachSpan(span -> {
            Example before = shrinker.best();
            long[] lowered = without(before.values(), span.start(), span.end());
            int counters = 0;
            for (int at = 0; at < lowered.length; at++) {
                Choice choice = before.choices().get(at < span.start() ? at : at + span.length());
                if (choice.isNumber() && choice.value() > choice.simplest()) {
                    lowered[at]--;
                    if (at < span.start() && counters++ < COUNTERS_TRIED && before.equals(shrinker.best())) {
                        deleteFrom(span, at);
                    }
                }
            }
            shrinker.shortens(lowered);
        });
    }

    /** Runs that are no span join two lists, when they hold the end of one and the start of the next. */
    void deleteRuns() {
        for (int length = LONGEST_RUN; length > 0; length--) {
            for (int start = 0; start + length <= shrinker.best().choices().size(); ) {
                start += shrinker.improves(without(shrinker.best().values(), start, start + length)) ? 0 : 1;
            }
        }
    }

    /** Replaces a tree with one of its subtrees. */
    void promoteInnerSpans() {
        forEachSpan(outer -> {
            Example before = shrinker.best();
            long[] values = before.values();
            var unused = ofSameKind(outer).stream()
                    .filter(inner ->
                            inner.start() >= outer.start() && inner.end() <= outer.end() && !inner.equals(outer))
                    .anyMatch(inner -> shrinker.improves(replaced(values, outer, part(values, inner)))
                            || shrinker.improves(replaced(values, outer, withStops(before, inner))));
        });
    }

    /** Gives a part its simplest value, which may take fewer choices than it has now. */
    void simplifySpans() {
        forEachSpan(span -> {
            long[] values = shrinker.best().values();
            for (int length = 1; length <= Math.min(LONGEST_RUN, span.length() - 1); length++) {
                if (shrinker.improves(replaced(values, span, new long[length]))) {
                    return;
                }
            }
            shrinker.improves(replaced(values, span, new long[span.length()]));
        });
    }

    /** Moves the simpler of two parts to the front. */
    void swapSpans() {
        forEachSpan(first -> {
            Example before = shrinker.best();
            long[] values = before.values();
            var unused = ofSameKind(first).stream()
                    .filter(second -> second.start() >= first.end() && isSimpler(before, second, first))
                    .anyMatch(second -> shrinker.improves(
                            replaced(replaced(values, second, part(values, first)), first, part(values, second))));
        });
    }

    /** With a {@code counter} of 0 or more, the number there is lowered by as many as are taken out. */
    private void deleteFrom(Span first, int counter) {
        long[] values = shrinker.best().values();
        List<Integer> ends = new ArrayList<>(List.of(first.start()));
        for (Span span : ofSameKind(first)) {
            if (span.start() == ends.get(ends.size() - 1)) {
                ends.add(span.end());
            }
        }
        Shrinker.asManyAsWork(ends.size() - 1, count -> {
            long[] shorter = without(values, first.start(), ends.get((int) count));
            if (counter >= 0) {
                shorter[counter] -= count;
            }
            return counter >= 0 ? shrinker.shortens(shorter) : shrinker.improves(shorter);
        });
    }

    /** After a gain, the same place is looked at again. */
    private void forEachSpan(Consumer<Span> pass) {
        for (int at = 0; at < shrinker.best().spans().size(); ) {
            Example before = shrinker.best();
            pass.accept(before.spans().get(at));
            at += shrinker.best().compareTo(before) < 0 ? 0 : 1;
        }
    }

    private List<Span> ofSameKind(Span span) {
        return shrinker.best().spans().stream()
                .filter(other -> other.kind().equals(span.kind()))
                .toList();
    }

    private static boolean isSimpler(Example example, Span one, Span other) {
        List<Choice> choices = example.choices();
        return Arrays.compare(
                        choices.subList(one.start(), one.end()).toArray(Choice[]::new),
                        choices.subList(other.start(), other.end()).toArray(Choice[]::new))
                < 0;
    }

    /** A recursion that ran out of depth chose nothing. Higher up it has a choice, and must be told to stop. */
    private static long[] withStops(Example example, Span span) {
        LongStream.Builder values = LongStream.builder();
        for (int at = span.start(); at < span.end(); at++) {
            values.add(example.choices().get(at).value());
            IntStream.range(0, Collections.frequency(example.idleDraws(), at + 1))
                    .forEach(stop -> values.add(0));
        }
        return values.build().toArray();
    }

    private static long[] part(long[] values, Span span) {
        return Arrays.copyOfRange(values, span.start(), span.end());
    }

    private static long[] without(long[] values, int start, int end) {
        return replaced(values, new Span(start, end, ""), new long[0]);
    }

    private static long[] replaced(long[] values, Span span, long[] others) {
        return Stream.of(
                        Arrays.stream(values, 0, span.start()),
                        LongStream.of(others),
                        Arrays.stream(values, span.end(), values.length))
                .flatMapToLong(each -> each)
                .toArray();
    }
}
