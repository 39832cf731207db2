package litmus.junit;

import java.lang.reflect.Method;
import java.util.List;
import litmus.internal.report.Palette;
import litmus.internal.report.ResultText;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Reports a verdict to JUnit, by throwing unless it is a pass. */
public final class Verdicts {
    /** A test that could not say whether the code is right, which JUnit reports as an error. */
    public static final class BrokenTestException extends RuntimeException {
        private static final long serialVersionUID = 1L;

        BrokenTestException(String message) {
            super(message);
        }
    }

    private Verdicts() {}

    /**
     * Returns only for a pass.
     *
     * @param frames the trace to give, in place of one through Litmus and JUnit
     */
    public static void raise(Status status, String details, List<StackTraceElement> frames) {
        StackTraceElement[] trace = frames.toArray(StackTraceElement[]::new);
        switch (status) {
            case PASSED -> {}
            case SKIPPED -> throw at(trace, new TestAbortedException(details));
            case FAILED -> throw at(trace, new AssertionFailedError(details));
            default -> throw at(trace, new BrokenTestException(details));
        }
    }

    static void raise(TestResult result, Method test) {
        Class<?> type = test.getDeclaringClass();
        List<StackTraceElement> frames = result.failures().stream()
                .map(Failure::location)
                .filter(place -> place.line() > 0 && place.file().equals(type.getSimpleName() + ".java"))
                .limit(1)
                .map(place -> new StackTraceElement(type.getName(), test.getName(), place.file(), place.line()))
                .toList();
        raise(result.status(), String.join("\n", ResultText.details(result, Location.UNKNOWN, Palette.PLAIN)), frames);
    }

    private static <T extends Throwable> T at(StackTraceElement[] trace, T thrown) {
        thrown.setStackTrace(trace);
        return thrown;
    }
}
