package litmus.internal.run;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** A test's failures and skips so far, and the verdict that they and its tags give. The test's lock guards it. */
final class TestTally {
    private final TestInfo test;
    private final List<Failure> failures = new ArrayList<>();
    private final Set<String> hints = new LinkedHashSet<>();
    private long failed;
    private Status status = Status.PASSED;
    private String skipReason = "";
    private boolean skipping;
    private boolean failsDespiteTags;

    TestTally(TestInfo test) {
        this.test = test;
    }

    /** Counts a failure, and says whether a result has room for it. It always has room for an error. */
    boolean count(Status kind) {
        worsenTo(kind);
        return ++failed <= TestResult.SHOWN_FAILURES || kind == Status.ERROR;
    }

    /** If the list is full, its last failure makes room for the error that ended the test. */
    void keep(Failure failure) {
        failures.subList(Math.min(failures.size(), TestResult.SHOWN_FAILURES - 1), failures.size())
                .clear();
        failures.add(failure);
    }

    /** Takes in the failures and hints of a test that ran elsewhere, under these sections. */
    void adopt(TestResult other, List<String> sections) {
        for (Failure failure : other.failures()) {
            if (failures.size() < TestResult.SHOWN_FAILURES) {
                List<String> path = new ArrayList<>(sections);
                path.addAll(failure.sections());
                failures.add(failure.within(path, failure.captures()));
            }
        }
        if (other.status().isRed()) {
            failed += Math.max(1, other.checks().failed());
            worsenTo(other.status());
        }
        hints.addAll(other.hints());
    }

    void hint(String hint) {
        if (hints.size() < TestResult.SHOWN_FAILURES) {
            hints.add(hint);
        }
    }

    void skip(String reason) {
        skipReason = reason;
        skipping = true;
    }

    void withdrawSkip() {
        skipping = false;
    }

    /** From now on, neither {@code [!mayfail]} nor {@code [!shouldfail]} makes a pass of a failure. */
    void ignoreTags() {
        failsDespiteTags = true;
    }

    boolean isSkipping() {
        return skipping;
    }

    boolean hasFailed() {
        return failed > 0;
    }

    boolean isTaggedToFail() {
        return test.tags().has("!mayfail") || test.tags().has("!shouldfail");
    }

    /** Call it once. */
    TestResult result(List<SectionResult> sections, long passed, String output, double seconds) {
        boolean mustFail = test.tags().has("!shouldfail");
        String reason = "";
        Status verdict = status;
        if (hasFailed() && !failsDespiteTags && isTaggedToFail()) {
            verdict = Status.PASSED;
            reason = mustFail ? "failed, as [!shouldfail] expects" : "failed, as [!mayfail] allows";
        } else if (!hasFailed() && skipping) {
            verdict = Status.SKIPPED;
            reason = skipReason;
        } else if (!hasFailed() && mustFail) {
            verdict = Status.FAILED;
            failed++;
            failures.add(
                    Failure.of("shouldfail", "It is tagged [!shouldfail], but nothing in it failed.", test.location()));
        }
        if (RunningTests.isTamperedWith()) {
            verdict = Status.STALE;
            reason = "a value was changed in the debugger: run %tests";
        }
        List<String> shownHints = verdict.isRed() ? List.copyOf(hints) : List.of();
        return new TestResult(
                test, verdict, reason, failures, sections, new Checks(passed, failed), shownHints, output, seconds);
    }

    private void worsenTo(Status kind) {
        status = status == Status.ERROR ? status : kind;
    }
}
