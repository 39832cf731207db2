package litmus.internal.result;

import java.util.Arrays;
import java.util.Optional;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestResult;

/**
 * The types of failure that Litmus itself reports. Any other failure has the name of a check or an exception as its
 * type.
 */
public enum FailureKind {
    COMPILE("CompileError"),
    /** The test language or a magic was used wrongly. */
    USAGE("UsageError"),
    TIMEOUT("timeout"),
    /** The code called {@code System.exit}. */
    EXIT("exit"),
    /** The JVM that ran the code was lost. */
    CRASH("crash"),
    /** The test's cell failed before it got to the test. */
    NOT_REACHED("NotReached");

    private final String type;

    FailureKind(String type) {
        this.type = type;
    }

    public static Optional<FailureKind> of(Failure failure) {
        return Arrays.stream(values()).filter(kind -> kind.matches(failure)).findFirst();
    }

    /** What reports show, and store, as {@link Failure#type}. */
    public String type() {
        return type;
    }

    public Failure failure(String message, Location location) {
        return Failure.of(type, message, location);
    }

    public boolean matches(Failure failure) {
        return failure.type().equals(type);
    }

    public boolean occursIn(TestResult result) {
        return result.failures().stream().anyMatch(this::matches);
    }
}
