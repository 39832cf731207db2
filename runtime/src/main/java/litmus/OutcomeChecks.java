package litmus;

import static java.util.stream.Collectors.joining;

import java.util.Arrays;
import java.util.List;
import litmus.internal.advice.thrown.ExceptionAdvice;
import litmus.internal.run.NotWrittenYet;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** The calls that decide a test's outcome directly. */
public abstract class OutcomeChecks extends SnitchChecks {
    OutcomeChecks() {}

    /** Fails the test and ends it. */
    public static void FAIL(@Nullable Object... message) {
        fail("FAIL", text(message), true);
    }

    /** Fails the test, which goes on. */
    public static void FAIL_CHECK(@Nullable Object... message) {
        fail("FAIL_CHECK", text(message), false);
    }

    /** Skips the test and ends it. An earlier failure stays. */
    public static void SKIP(@Nullable Object... reason) {
        TestRun run = testOfCallingCell("SKIP");
        run.skip(text(reason));
        throw run.abort();
    }

    /** Skips the test, which goes on with its later checks unreported. */
    public static void SKIP_CHECK(@Nullable Object... reason) {
        testOfCallingCell("SKIP_CHECK").skip(text(reason));
    }

    /** Counts as a passed check. */
    public static void SUCCEED(@Nullable Object... message) {
        probe("SUCCEED").isTrue(true);
    }

    /** Advice that is shown only if the test fails. */
    public static void HINT(@Nullable Object... advice) {
        RunningTests.require("HINT").hint(text(advice));
    }

    /**
     * Marks code that a student has yet to write, as in {@code throw NOT_WRITTEN_YET();}. A test that reaches it fails,
     * even if the error is caught.
     */
    public static Error NOT_WRITTEN_YET() {
        NotWrittenYet stub = new NotWrittenYet();
        TestRun run = RunningTests.current();
        if (run == null) {
            RunningTests.reachedStrayStub(stub);
        } else {
            run.failUnwritten(Failure.of("TODO", NotWrittenYet.MESSAGE, Traces.caller())
                    .withNotes(List.of(ExceptionAdvice.ON_A_STUB)));
        }
        return stub;
    }

    /** Like {@link #NOT_WRITTEN_YET}, but usable as a statement or as a value of any type. */
    @SuppressWarnings({"TypeParameterUnusedInFormals", "DoNotCallSuggester"})
    public static <T> T TODO() {
        throw NOT_WRITTEN_YET();
    }

    static TestRun testOfCallingCell(String construct) {
        TestRun run = RunningTests.require(construct);
        run.requireCallFromOwnCell(construct);
        return run;
    }

    static void fail(String name, String message, boolean endsTest) {
        RunningTests.fail(() -> Failure.of(name, message, Traces.caller()), endsTest);
    }

    static String text(@Nullable Object... parts) {
        return parts == null
                ? "null"
                : Values.cut(Arrays.stream(parts).map(Values::bare).collect(joining()));
    }
}
