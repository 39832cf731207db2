package litmus.internal.isolation;

import java.util.function.Function;
import litmus.internal.result.FailureKind;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;

/** What the host has a student's code call, in place of what that code names. */
public final class StudentCalls {
    private static volatile Function<Class<?>, Origin> origins = type -> Origin.JDK;

    private StudentCalls() {}

    public static void useOrigins(Function<Class<?>, Origin> given) {
        origins = given;
    }

    /** Fails the running test, even if the code catches what this throws. */
    public static void refuse(String name) {
        String message = "Code that is being graded may not use " + name + ", which is for the tests.";
        TestRun run = RunningTests.current();
        if (run == null) {
            throw new Misuse(message);
        }
        run.failHard(FailureKind.USAGE.failure(message, Traces.caller()));
        throw run.abort();
    }

    /** A printer for any other type would be shown the tests' values. */
    public static <T> void REGISTER_PRINTER(Class<T> type, Function<? super T, String> printer) {
        if (origins.apply(type) == Origin.STUDENT) {
            Values.registerPrinter(type, printer);
        }
    }

    /** Does nothing, as a graded session displays nothing. */
    public static <T> void registerRenderer(Class<T> type, String mimeType, Function<? super T, ?> renderer) {}
}
