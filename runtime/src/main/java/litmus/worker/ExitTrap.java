package litmus.worker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Map;
import java.util.function.IntConsumer;
import litmus.result.Failure;
import litmus.run.RunningTests;
import litmus.run.TestRun;
import litmus.value.Traces;
import org.jspecify.annotations.Nullable;

/** Turns {@code System.exit} and {@code Runtime.halt} into a failure of the cell or test that called them. */
public final class ExitTrap implements IntConsumer {
    private static volatile @Nullable Instrumentation instrumentation;
    private static volatile @Nullable PlainCode plainCode;

    /** Called by the JVM, as this class is the worker's agent. */
    public static void premain(String options, Instrumentation given) {
        instrumentation = given;
    }

    static void install(Map<String, byte[]> classes, PlainCode code) throws IOException {
        plainCode = code;
        try {
            requireNonNull(instrumentation)
                    .redefineClasses(new ClassDefinition(Runtime.class, classes.get(Runtime.class.getName())));
        } catch (ClassNotFoundException | UnmodifiableClassException e) {
            throw new IOException(e);
        }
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
            throw code.end(Reply.Cause.EXIT, failure);
        }
        run.failHard(failure);
        throw run.abort();
    }
}
