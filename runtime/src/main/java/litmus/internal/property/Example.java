package litmus.internal.property;

import java.util.List;

/**
 * The choices that one case made.
 *
 * @param spans each before those inside it
 * @param idleDraws in order, the places at which a generator ran and chose nothing
 */
record Example(List<Choice> choices, List<Span> spans, List<Integer> idleDraws) implements Comparable<Example> {
    /**
     * The choices from {@code start} up to {@code end}, which made one value.
     *
     * @param kind equal for values of one generator
     */
    record Span(int start, int end, Object kind) {
        int length() {
            return end - start;
        }
    }

    long[] values() {
        return choices.stream().mapToLong(Choice::value).toArray();
    }

    /** The simpler comes first: the one with fewer choices, or else with the simpler first difference. */
    @Override
    public int compareTo(Example other) {
        int order = Integer.compare(choices.size(), other.choices.size());
        for (int at = 0; order == 0 && at < choices.size(); at++) {
            order = choices.get(at).compareTo(other.choices.get(at));
        }
        return order;
    }
}
