package litmus.internal.suite;

import java.util.List;
import java.util.stream.IntStream;
import litmus.result.SectionResult;
import litmus.result.TestResult;

/** Compares results as a reader of their rows would. */
public final class ResultComparison {
    private ResultComparison() {}

    /** Whether a table shows the two in the same way. It has no timings, and counts no checks. */
    public static boolean readAlike(TestResult one, TestResult other) {
        return one.status() == other.status()
                && one.name().equals(other.name())
                && one.test().tags().names().equals(other.test().tags().names())
                && one.reason().equals(other.reason())
                && one.output().equals(other.output())
                && one.omittedFailures() == other.omittedFailures()
                && one.hints().equals(other.hints())
                && one.failures().equals(other.failures())
                && readAlike(one.sections(), other.sections());
    }

    private static boolean readAlike(List<SectionResult> one, List<SectionResult> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size())
                        .allMatch(at -> one.get(at).name().equals(other.get(at).name())
                                && one.get(at).status() == other.get(at).status()
                                && readAlike(
                                        one.get(at).children(), other.get(at).children()));
    }
}
