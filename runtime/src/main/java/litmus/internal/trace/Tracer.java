package litmus.internal.trace;

import java.lang.reflect.Field;
import java.util.List;
import java.util.function.BooleanSupplier;
import litmus.internal.step.StepListener;
import litmus.internal.step.Steps;

/** Records from when it is started until it is finished. */
public interface Tracer extends StepListener {
    /** The variables are those of earlier cells that the cell names. {@code isReplaying} asks about the calling thread. */
    static Tracer start(TraceTarget target, List<Field> variables, BooleanSupplier isReplaying) {
        BooleanSupplier ownsThread = () -> target.ownsThisThread(isReplaying);
        Tracer tracer = target.draws() ? new HeapTracer(ownsThread, variables) : new CallTracer(ownsThread);
        Steps.add(tracer);
        return tracer;
    }

    /** Threads that run on are not waited for. */
    Trace finish();
}
