package litmus.internal.property;

/** One number that a generator asked for, from {@code min} to {@code max} inclusive. */
record Choice(long value, long min, long max) implements Comparable<Choice> {
    static long simplest(long min, long max) {
        return Math.max(min, Math.min(max, 0));
    }

    long simplest() {
        return simplest(min, max);
    }

    boolean isSimplest() {
        return value == simplest();
    }

    /** Whether it is a number of the user's, and no mere yes or no. */
    boolean isNumber() {
        return min < 0 || max - min > 1;
    }

    /** From the simplest value. It is unsigned. */
    long distance() {
        return value >= simplest() ? value - simplest() : simplest() - value;
    }

    /** The value on the same side of the simplest, at this distance. */
    long at(long distance) {
        return value >= simplest() ? simplest() + distance : simplest() - distance;
    }

    /** The simpler comes first: 0, 1, -1, 2, -2 and so on. */
    @Override
    public int compareTo(Choice other) {
        int byDistance = Long.compareUnsigned(distance(), other.distance());
        return byDistance != 0 ? byDistance : Boolean.compare(value < simplest(), other.value < other.simplest());
    }
}
