package litmus.junit;

import java.lang.reflect.Method;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** What {@link LitmusTests} registers. */
public final class LitmusExtension implements BeforeEachCallback, InvocationInterceptor, AfterAllCallback {
    private final ClassValue<StepSequence> sequences = new ClassValue<>() {
        @Override
        protected StepSequence computeValue(Class<?> type) {
            return new StepSequence(type);
        }
    };

    @Override
    public void beforeEach(ExtensionContext context) throws InterruptedException {
        sequences.get(context.getRequiredTestClass()).runStepsBefore(context.getRequiredTestMethod());
    }

    /** JUnit would call the method once, and a test with sections needs a pass for each. */
    @Override
    @SuppressWarnings("NullAway") // JUnit 5, which users may have, does not mark the Void as nullable.
    public void interceptTestMethod(
            Invocation<Void> invocation, ReflectiveInvocationContext<Method> call, ExtensionContext context) {
        invocation.skip();
        Class<?> type = context.getRequiredTestClass();
        Object[] arguments = call.getArguments().toArray();
        Verdicts.raise(
                sequences
                        .get(type)
                        .test(
                                context.getDisplayName(),
                                call.getExecutable(),
                                StepSequence.body(call.getExecutable(), context.getRequiredTestInstance(), arguments)),
                call.getExecutable());
    }

    @Override
    public void afterAll(ExtensionContext context) throws InterruptedException {
        sequences.get(context.getRequiredTestClass()).finish();
    }
}
