package litmus.internal.result;

import java.util.List;

/**
 * What the tests have run of the user's code.
 *
 * @param notes a sentence for each test or method that could not be counted
 */
public record CoverageReport(List<CoveredSource> sources, List<String> notes) {
    public CoverageCount lines() {
        return sources.stream().map(CoveredSource::lineCount).reduce(CoverageCount.NONE, CoverageCount::plus);
    }

    public CoverageCount branches() {
        return sources.stream().map(CoveredSource::branchCount).reduce(CoverageCount.NONE, CoverageCount::plus);
    }

    /** As in {@code 9 of 10 lines (90%), 3 of 4 branches (75%)}. */
    public String summary() {
        return lines().total() == 0
                ? "no code to count"
                : lines().describe("line", "lines") + ", " + branches().describe("branch", "branches");
    }
}
