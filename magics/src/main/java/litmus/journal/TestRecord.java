package litmus.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.source.TestBlock;

/**
 * A test, and when it ran.
 *
 * @param block empty for a command test
 * @param hooks its cell's {@code EXO_SETUP} and {@code EXO_TEARDOWN}
 * @param reached all that its verdict rests on, with the code that its variables were computed with
 * @param writes the variables and classes that it or its hooks may change
 */
public record TestRecord(
        TestInfo info,
        Optional<TestBlock> block,
        List<TestBlock> hooks,
        long declared,
        List<Run> runs,
        Set<String> reached,
        Set<String> writes,
        Optional<TestResult> result,
        Standing standing) {
    /** What has become of it. */
    public enum Standing {
        LIVE,
        /** Its scope is closed. */
        FROZEN,
        /** Replaced or dropped, so that only its effects count. */
        REMOVED
    }

    /** One run, and what the test's own text used then. */
    public record Run(long moment, Set<String> uses) {}
}
