package litmus.result;

import java.util.ArrayList;
import java.util.List;

/**
 * The outcome of one test. A passed test has failures only if its tags allow them.
 *
 * @param reason why it was skipped, waits or is stale, or a remark on its verdict; otherwise empty
 * @param failures at most {@link #SHOWN_FAILURES}
 * @param hints the test's {@code HINT}s, present only when it is red
 * @param output what the test printed
 */
public record TestResult(
        TestInfo test,
        Status status,
        String reason,
        List<Failure> failures,
        List<SectionResult> sections,
        Checks checks,
        List<String> hints,
        String output,
        double seconds) {

    public static final int SHOWN_FAILURES = 100;

    public TestResult {
        failures = List.copyOf(failures);
        sections = List.copyOf(sections);
        hints = List.copyOf(hints);
    }

    /** The result of a test that did not run. */
    public static TestResult notRun(TestInfo test, Status status, String reason) {
        return new TestResult(test, status, reason, List.of(), List.of(), Checks.NONE, List.of(), "", 0);
    }

    /** The result of a test that these failures kept from running or ending. */
    public static TestResult error(TestInfo test, List<Failure> failures) {
        return new TestResult(
                test, Status.ERROR, "", failures, List.of(), new Checks(0, failures.size()), List.of(), "", 0);
    }

    public String name() {
        return test.name();
    }

    /** The failures that were counted and not kept. */
    public long omittedFailures() {
        return Math.max(0, checks.failed() - failures.size());
    }

    public TestResult withTest(TestInfo test) {
        return new TestResult(test, status, reason, failures, sections, checks, hints, output, seconds);
    }

    public TestResult withVerdict(Status status, String reason) {
        return new TestResult(test, status, reason, failures, sections, checks, hints, output, seconds);
    }

    /**
     * Adds the remark "nothing was checked" to a pass without checks, which may mean an empty loop or a forgotten body.
     */
    public TestResult notingIfUnchecked() {
        return status == Status.PASSED && checks.passed() + checks.failed() == 0 && reason.isEmpty()
                ? withVerdict(status, "nothing was checked")
                : this;
    }

    /** Adds a failure found after the test's body ended, which makes the result red. */
    public TestResult plus(Failure failure) {
        List<Failure> all = new ArrayList<>(failures);
        if (all.size() < SHOWN_FAILURES) {
            all.add(failure);
        }
        Checks counted = new Checks(checks.passed(), checks.failed() + 1);
        Status red = status.isRed() ? status : Status.FAILED;
        return new TestResult(test, red, status.isRed() ? reason : "", all, sections, counted, hints, output, seconds);
    }
}
