package litmus.internal.result;

/** How many lines or branches the tests have reached, and how many not. */
public record CoverageCount(int covered, int missed) {
    public static final CoverageCount NONE = new CoverageCount(0, 0);

    public CoverageCount plus(CoverageCount other) {
        return new CoverageCount(covered + other.covered, missed + other.missed);
    }

    public int total() {
        return covered + missed;
    }

    /** From 0 to 1. Where there is nothing to cover, nothing is missed. */
    public double share() {
        return total() == 0 ? 1 : (double) covered / total();
    }

    /** Rounded down, so that only the whole is 100%. */
    public String percent() {
        return (total() == 0 ? 100 : 100L * covered / total()) + "%";
    }

    /** As in {@code 9 of 10 lines (90%)}. */
    public String describe(String one, String many) {
        return total() == 0
                ? "no " + many
                : covered + " of " + total() + " " + (total() == 1 ? one : many) + " (" + percent() + ")";
    }
}
