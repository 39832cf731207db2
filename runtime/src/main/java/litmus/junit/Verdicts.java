package litmus.junit;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;
import litmus.report.Palette;
import litmus.report.ResultText;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Says a verdict in JUnit's way, which is to throw unless it is a pass. */
public final class Verdicts {
    /** A test that could not say whether the code is right, which JUnit reports as an error. */
    public static final class TestError extends RuntimeException {
        private static final long serialVersionUID = 1L;

        TestError(String message) {
            super(message);
        }
    }

    private Verdicts() {}

    /** @param frames the trace to give, in place of one through Litmus and JUnit */
    public static void raise(Status status, String details, List<StackTraceElement> frames) {
        StackTraceElement[] trace = frames.toArray(StackTraceElement[]::new);
        switch (status) {
            case PASSED -> {}
            case SKIPPED -> throw at(trace, new TestAbortedException(details));
            case FAILED -> throw at(trace, new AssertionFailedError(details));
            default -> throw at(trace, new TestError(details));
        }
    }

    static void raise(TestResult result, Method test) {
        Class<?> type = test.getDeclaringClass();
        String ownFile = result.test().location().file();
        Location place = result.failures().isEmpty()
                ? result.test().location()
                : result.failures().get(0).location();
        boolean isOwn = place.file().equals(ownFile) && place.line() > 0;
        List<StackTraceElement> frames = new ArrayList<>();
        frames.add(new StackTraceElement(type.getName(), test.getName(), ownFile, isOwn ? place.line() : -1));
        raise(result.status(), String.join("\n", ResultText.details(result, Location.UNKNOWN, Palette.PLAIN)), frames);
    }

    private static <T extends Throwable> T at(StackTraceElement[] trace, T thrown) {
        thrown.setStackTrace(trace);
        return thrown;
    }
}
