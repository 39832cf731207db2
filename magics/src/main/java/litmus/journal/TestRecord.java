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
 * @param writes the variables and classes that it or its hooks may change
 * @param frozen whether its scope is closed
 */
public record TestRecord(
        TestInfo info,
        Optional<TestBlock> block,
        List<TestBlock> hooks,
        long declared,
        List<Run> runs,
        Set<String> writes,
        Optional<TestResult> result,
        boolean frozen) {
    /** One run, and what the test's own text used then. */
    public record Run(long moment, Set<String> uses) {}
}
