package litmus.internal.worker;

import java.util.function.IntConsumer;
import litmus.internal.result.FailureKind;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.value.Traces;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** Turns {@code System.exit} and {@code Runtime.halt} into a failure of the cell or test that called them. */
public final class ExitTrap implements IntConsumer {

    private static volatile @Nullable PlainCodeRunner plainCode;

    /** Failures in plain code go to {@code code} from now on. */
    static void install(PlainCodeRunner code) {
        plainCode = code;
    }

    /** Really ends the worker. */
    static void halt(int status) {
        plainCode = null;
        Runtime.getRuntime().halt(status);
    }

    /** Called by the rewritten {@code Runtime}. */
    @Override
    public void accept(int status) {
        PlainCodeRunner code = plainCode;
        if (code == null) {
            return;
        }
        Failure failure = FailureKind.EXIT.failure("The code called exit with status " + status + ".", Traces.caller());
        TestRun run = RunningTests.current();
        if (run == null) {
            throw FreshCopy.setUpOr(code).end(Reply.FaultCause.EXIT, failure);
        }
        run.failHard(failure);
        throw run.abort();
    }
}
