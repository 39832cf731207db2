package litmus.worker;

import java.util.function.IntConsumer;
import litmus.result.Failure;
import litmus.run.RunningTests;
import litmus.run.TestRun;
import litmus.value.Traces;
import org.jspecify.annotations.Nullable;

/** Turns {@code System.exit} and {@code Runtime.halt} into a failure of the cell or test that called them. */
public final class ExitTrap implements IntConsumer {

    private static volatile @Nullable PlainCode plainCode;

    /** Failures in plain code go to {@code code} from now on. */
    static void install(PlainCode code) {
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
        PlainCode code = plainCode;
        if (code == null) {
            return;
        }
        Failure failure = Failure.of("exit", "The code called exit with status " + status + ".", Traces.caller());
        TestRun run = RunningTests.current();
        if (run == null) {
            throw FreshCopy.setUpOr(code).end(Reply.Cause.EXIT, failure);
        }
        run.failHard(failure);
        throw run.abort();
    }
}
