package litmus.internal.run;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import litmus.internal.advice.thrown.ExceptionAdvice;
import litmus.internal.diff.LineDiff;
import litmus.internal.result.FailureKind;
import litmus.internal.value.Difference;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.result.DiffLine;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/**
 * Turns an exception that ends a test into a failure. JUnit's and AssertJ's exceptions are recognized by name, because
 * those libraries are only on the user's class path.
 */
public final class ThrownFailures {
    private ThrownFailures() {}

    static Failure failure(Throwable thrown) {
        Failure described = Traces.describe(thrown);
        if (thrown instanceof Misuse) {
            return FailureKind.USAGE.failure(described.message(), described.location());
        }
        boolean explainsItself =
                thrown instanceof AssertionError && !described.message().isBlank();
        String message = explainsItself ? described.message().strip() : Traces.headline(thrown);
        boolean listsItsCauses = described.type().endsWith("MultipleFailuresError");
        Failure failure = Failure.of(described.type(), message, described.location())
                .withTrace(described.trace().size() > 1 && !listsItsCauses ? described.trace() : List.of());
        Optional<Object> expected = carried(thrown, "getExpected");
        Optional<Object> actual = carried(thrown, "getActual");
        if (expected.isEmpty() || actual.isEmpty()) {
            return failure.withNotes(ExceptionAdvice.on(described));
        }
        Difference difference = Difference.of(actual.get(), expected.get());
        List<DiffLine> lines = !difference.lines().isEmpty()
                ? difference.lines()
                : LineDiff.between(List.of(Values.show(expected.get())), List.of(Values.show(actual.get())));
        return failure.withDiff(lines).withNotes(difference.notes());
    }

    /** The reason, if this is how JUnit skips a test. */
    public static Optional<String> unmetAssumption(Throwable thrown) {
        String name = thrown.getClass().getName();
        return name.equals("org.opentest4j.TestAbortedException")
                        || name.equals("org.junit.AssumptionViolatedException")
                ? Optional.of(Objects.toString(thrown.getMessage(), ""))
                : Optional.empty();
    }

    @SuppressWarnings("ReferenceEquality")
    static boolean same(Throwable first, @Nullable Throwable second) {
        return first == second;
    }

    private static Optional<Object> carried(Throwable thrown, String getter) {
        if (!(thrown instanceof AssertionError)) {
            return Optional.empty();
        }
        try {
            Object value = thrown.getClass().getMethod(getter).invoke(thrown);
            if (value != null && value.getClass().getName().equals("org.opentest4j.ValueWrapper")) {
                value = value.getClass().getMethod("getEphemeralValue").invoke(value);
            }
            return Optional.ofNullable(value);
        } catch (ReflectiveOperationException carriesNone) {
            return Optional.empty();
        }
    }
}
