package litmus.internal.result;

import static java.util.stream.Collectors.joining;

import java.util.List;
import litmus.result.TestInfo;

/**
 * A line of code, and what the tests ran of it.
 *
 * @param tests those that reach it, if that was asked for
 */
public record CoveredLine(int number, String text, State state, CoverageCount branches, List<TestInfo> tests) {
    /** As JaCoCo colours it. */
    public enum State {
        /** It has no code that counts. */
        EMPTY(" "),
        MISSED("-"),
        /** Some of its code ran, and some of its code or branches did not. */
        PARTLY("~"),
        COVERED("+");

        private final String mark;

        State(String mark) {
            this.mark = mark;
        }

        /** For a reader who sees no colours. */
        public String mark() {
            return mark;
        }
    }

    public CoverageCount asCount() {
        return state == State.EMPTY
                ? CoverageCount.NONE
                : state == State.MISSED ? new CoverageCount(0, 1) : new CoverageCount(1, 0);
    }

    /** As in {@code 1 of 2 branches}; empty for a line that has none and ran wholly. */
    public String remark() {
        if (state == State.MISSED) {
            return "never run";
        } else if (branches.total() > 0) {
            return branches.covered() + " of " + branches.total() + " branches";
        }
        return state == State.PARTLY ? "only part of it ran" : "";
    }

    /** The names of its first few tests. */
    public String testNames(int most) {
        return tests.stream().limit(most).map(TestInfo::name).collect(joining(", "))
                + (tests.size() > most ? " and " + (tests.size() - most) + " more" : "");
    }
}
