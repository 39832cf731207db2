package litmus;

import java.util.List;
import java.util.Objects;
import litmus.ctest.CTest;
import litmus.ctest.CTestState;
import litmus.internal.ctest.CTestRegistry;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** The functions of ctest, the C test library whose names Litmus also accepts. */
public abstract class CTestChecks extends ExoticChecks {
    /** The flag that makes {@link #ctest_do} list the tests and run none. */
    public static final int CTEST_DRY_RUN = 1;

    public static final CTestState CTEST_PASS = CTestState.PASS;
    public static final CTestState CTEST_FAIL = CTestState.FAIL;
    public static final CTestState CTEST_PANIC = CTestState.PANIC;
    public static final CTestState CTEST_SKIP = CTestState.SKIP;

    CTestChecks() {}

    /** Runs the matching tests in parallel, shows their table and returns them. A null regex matches every name. */
    public static List<CTest> ctest_do(int flags, int minLevel, @Nullable String regex) {
        if (RunningTests.current() != null) {
            throw new Misuse("ctest_do runs tests, so call it from a cell and not from a test.");
        }
        return CTestRegistry.runner().run((flags & CTEST_DRY_RUN) != 0, minLevel, Objects.toString(regex, ""));
    }

    public static CTest ctest_this_test() {
        return CTest.of(RunningTests.require("ctest_this_test").test(), CTestState.PENDING);
    }

    public static String ctest_state2str(CTestState state) {
        return state.name();
    }

    /** Ends the test in this state. An earlier failure stays. */
    public static void ctest_done(CTestState state) {
        switch (state) {
            case FAIL -> fail("ctest_done", "it ended in the state FAIL", true);
            case PANIC -> ctest_panic("it ended in the state PANIC");
            case SKIP -> SKIP("it ended in the state SKIP");
            case PASS -> throw testOfCallingCell("ctest_done").abort();
            case PENDING -> throw new Misuse("ctest_done takes CTEST_PASS, CTEST_FAIL, CTEST_PANIC or CTEST_SKIP.");
        }
    }

    /** Fails the test and ends it, with a message as for {@code printf}. */
    public static void ctest_fail(String format, @Nullable Object... arguments) {
        fail("ctest_fail", formatted(format, arguments), true);
    }

    /** Ends the test as an error, with a message as for {@code printf}. */
    public static void ctest_panic(String format, @Nullable Object... arguments) {
        TestRun run = RunningTests.require("ctest_panic");
        run.failHard(Failure.of("ctest_panic", formatted(format, arguments), Traces.caller()));
        throw run.abort();
    }

    public static void ctest_assert(boolean condition) {
        probe("ctest_assert").isTrue(condition);
    }

    private static String formatted(String format, @Nullable Object[] arguments) {
        return Values.cut((arguments.length == 0 ? format : String.format(format, arguments)).stripTrailing());
    }
}
