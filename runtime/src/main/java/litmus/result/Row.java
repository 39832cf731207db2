package litmus.result;

import java.util.List;

/** A line of a result table: a result, and how it differs from the same test's previous one. */
public record Row(TestResult result, Change change) {
    /** What an automatic re-run did to a verdict. */
    public enum Change {
        NONE,
        FIXED,
        BROKEN
    }

    public static List<Row> unmarked(List<TestResult> results) {
        return results.stream().map(result -> new Row(result, Change.NONE)).toList();
    }
}
