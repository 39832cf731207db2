package litmus.internal.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.result.FailureKind;
import litmus.internal.source.TestBlock;
import litmus.result.Failure;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/**
 * A test, and when it ran.
 *
 * @param block empty for a command test
 * @param hooks its cell's {@code EXO_SETUP} and {@code EXO_TEARDOWN}
 * @param reached the definitions that it reaches
 * @param usage that of its own text and its hooks; none if it has never been compiled
 * @param isClosed whether a {@code %scope} has ended its chapter
 * @param isOfProject whether it is one of the open project's own tests, and so no part of the notebook
 */
public record TestRecord(
        TestInfo info,
        Optional<TestBlock> block,
        List<TestBlock> hooks,
        long declared,
        long position,
        List<Run> runs,
        Set<String> reached,
        Usage usage,
        Optional<TestResult> result,
        boolean isClosed,
        boolean isOfProject) {

    /** Why it has no code, if its cell failed before reaching it. */
    public Optional<Failure> unreached() {
        return result.stream()
                .flatMap(found -> found.failures().stream())
                .filter(FailureKind.NOT_REACHED::matches)
                .findFirst();
    }

    /** One run, and what the test's own text and its hooks used then. */
    public record Run(long moment, long position, Usage usage) {}
}
