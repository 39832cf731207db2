package litmus.internal.grade;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import litmus.internal.result.FailureKind;
import litmus.result.Checks;
import litmus.result.Status;
import litmus.result.TestResult;

/**
 * Decides what a student sees of each result. The student's code could store a hidden test's values and print them in a
 * later test. So a failure that came after hidden code is shown from a second session, which has no hidden code or data.
 */
final class FeedbackFilter {
    private final Rubric rubric;
    private final Set<String> literalHints;
    private final Set<TestKey> needHiddenData;
    private final CountedVerdicts verdicts;

    /** {@code needHiddenData} are the visible tests that cannot pass in that second session. */
    FeedbackFilter(Rubric rubric, Set<String> literalHints, Set<TestKey> needHiddenData, CountedVerdicts verdicts) {
        this.needHiddenData = needHiddenData;
        this.rubric = rubric;
        this.literalHints = literalHints;
        this.verdicts = verdicts;
    }

    List<TestResult> results(SubmissionRun firstRun, MasterTests visible) throws IOException {
        Set<TestKey> toRunAgain = rubric.items().stream()
                .filter(this::needsSecondRun)
                .map(Rubric.Item::key)
                .collect(toSet());
        CountedVerdicts secondRun = toRunAgain.isEmpty()
                ? new CountedVerdicts()
                : firstRun.again(visible, toRunAgain::contains).run().outcomes();
        return rubric.items().stream()
                .map(item -> item.label(shown(item, secondRun)))
                .toList();
    }

    private boolean needsSecondRun(Rubric.Item item) {
        CountedVerdicts.Outcome outcome = outcomeOf(item);
        return !item.isHidden()
                && !needHiddenData.contains(item.key())
                && outcome.sawHidden()
                && outcome.result().status() != Status.PASSED
                && !timedOut(outcome.result());
    }

    private TestResult shown(Rubric.Item item, CountedVerdicts secondRun) {
        TestResult result = outcomeOf(item).result();
        if (result.status() == Status.PASSED || item.isHidden()) {
            return verdictOnly(result, "");
        }
        if (!outcomeOf(item).sawHidden()) {
            return result;
        }
        if (timedOut(result)) {
            return verdictOnly(result, "It timed out. Look for an endless loop.");
        }
        if (needHiddenData.contains(item.key())) {
            return verdictOnly(result, "It uses hidden data, so no more is shown.");
        }
        TestResult again = secondRun.of(item.key()).result();
        return again.status() == Status.PASSED
                ? verdictOnly(result, "It passes as you have it, and fails with the hidden checks.")
                : secondRun.has(item.key()) ? again : verdictOnly(result, "");
    }

    /** The status and the master's literal hints. Any other hint could reveal a value from a hidden test. */
    private TestResult verdictOnly(TestResult result, String reason) {
        List<String> hints =
                result.hints().stream().filter(literalHints::contains).toList();
        return new TestResult(result.test(), result.status(), reason, List.of(), List.of(), Checks.NONE, hints, "", 0);
    }

    private CountedVerdicts.Outcome outcomeOf(Rubric.Item item) {
        return verdicts.of(item.key());
    }

    private static boolean timedOut(TestResult result) {
        return FailureKind.TIMEOUT.occursIn(result);
    }
}
