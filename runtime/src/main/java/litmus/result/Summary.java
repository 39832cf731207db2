package litmus.result;

import java.util.Collection;

/** Counts of verdicts, in which errors, waiting tests and stale tests are failed. */
public record Summary(int passed, int failed, int skipped) {
    public static Summary of(Collection<TestResult> results) {
        int failed = 0;
        int skipped = 0;
        for (TestResult result : results) {
            if (result.status().isRed()) {
                failed++;
            } else if (result.status() == Status.SKIPPED) {
                skipped++;
            }
        }
        return new Summary(results.size() - failed - skipped, failed, skipped);
    }

    public int total() {
        return passed + failed + skipped;
    }

    @Override
    public String toString() {
        return passed + " passed, " + failed + " failed" + (skipped > 0 ? ", " + skipped + " skipped" : "");
    }
}
