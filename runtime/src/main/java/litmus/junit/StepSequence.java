package litmus.junit;

import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import litmus.ctest.CTest;
import litmus.ctest.CTestState;
import litmus.internal.code.ProjectChecks;
import litmus.internal.ctest.CTestRegistry;
import litmus.internal.report.FailureText;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRunner;
import litmus.internal.run.UnjoinedThreads;
import litmus.internal.select.Selection;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DisplayName;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** Takes one class through its steps and tests, as a session takes a notebook through its cells. */
final class StepSequence {
    private static final Duration TIMEOUT = Duration.ofSeconds(60);

    private final Class<?> type;
    private final List<Method> methods;
    private final Deque<Method> steps = new ArrayDeque<>();
    private final Set<Method> tested = new HashSet<>();
    private final Map<String, TestResult> setUps = new HashMap<>();
    private final Map<String, TestResult> results = new LinkedHashMap<>();
    private final Queue<Throwable> faults = new ConcurrentLinkedQueue<>();
    private final StepThread stepThread = new StepThread();

    private volatile int position;

    StepSequence(Class<?> type) {
        this.type = type;
        methods = Arrays.stream(type.getDeclaredMethods())
                .sorted(Comparator.comparingInt(StepSequence::orderOf).thenComparing(Method::getName))
                .toList();
        methods.stream().filter(each -> each.isAnnotationPresent(Step.class)).forEach(steps::add);
        System.setIn(InputStream.nullInputStream());
        CTestRegistry.setRunner(this::resultsForCTest);
        RunningTests.onStrayFailure(failure -> {
            AssertionError error = new AssertionError(String.join("\n", FailureText.of(failure)));
            if (!stepThread.fail(error)) {
                faults.add(new IllegalStateException("A check failed outside a test:\n" + error.getMessage()));
            }
            throw error;
        });
    }

    static TestBody body(Method method, @Nullable Object target, Object... arguments) {
        return () -> {
            try {
                method.setAccessible(true);
                method.invoke(target, arguments);
            } catch (InvocationTargetException e) {
                throw Objects.requireNonNullElse(e.getCause(), e);
            }
        };
    }

    /** Runs the steps that come before this test. */
    void runStepsBefore(Method test) throws InterruptedException {
        while (!steps.isEmpty() && orderOf(steps.getFirst()) <= orderOf(test)) {
            step(steps.removeFirst());
        }
    }

    /** Runs the last steps, and throws what went wrong outside the tests. */
    void finish() throws InterruptedException {
        while (!steps.isEmpty()) {
            step(steps.removeFirst());
        }
        stepThread.end();
        awaitThreads();
        NotebookCells.endCommands();
        if (faults.poll() instanceof RuntimeException first) {
            faults.forEach(first::addSuppressed);
            throw first;
        }
    }

    private void awaitThreads() throws InterruptedException {
        UnjoinedThreads threads = new UnjoinedThreads(stepThread::threads);
        if (threads.areAnyBusy()) {
            for (Failure stray : threads.await(ProjectChecks.find(), TIMEOUT)) {
                faults.add(new IllegalStateException(String.join("\n", FailureText.of(stray))));
            }
        }
    }

    TestResult test(String name, Method method, TestBody body) {
        TestInfo info = info(name, Tags.parse(option(method, TestOptions::tags)));
        String setUp = option(method, TestOptions::setUp);
        String tearDown = option(method, TestOptions::tearDown);
        Optional<TestResult> failedSetUp = Optional.of(setUp)
                .filter(hook -> !hook.isEmpty())
                .map(hook -> setUps.computeIfAbsent(hook, this::hook))
                .filter(result -> result.status() != Status.PASSED);
        TestResult result = failedSetUp.map(failed -> failed.withTest(info)).orElseGet(() -> run(info, body));
        for (Failure failure :
                tearDown.isEmpty() ? List.<Failure>of() : hook(tearDown).failures()) {
            result = result.plus(failure);
        }
        tested.add(method);
        results.put(name, result);
        return result;
    }

    private TestResult hook(String name) {
        return run(
                info(name, Tags.NONE),
                () -> body(type.getDeclaredMethod(name), null).run());
    }

    private TestResult run(TestInfo info, TestBody body) {
        TestResult result = new TestRunner(
                        info,
                        late -> faults.add(new IllegalStateException("A thread of \"" + info.name()
                                + "\" failed after the test had ended:\n" + String.join("\n", FailureText.of(late)))))
                .run(body, TIMEOUT);
        System.out.print(result.output());
        return result;
    }

    private void step(Method method) throws InterruptedException {
        position = orderOf(method);
        Step step = method.getAnnotation(Step.class);
        if (!step.rehearses().isEmpty()) {
            test(step.rehearses(), method, body(method, null));
            return;
        }
        stepThread
                .run(body(method, null))
                .filter(thrown -> !step.mayFail())
                .ifPresent(thrown -> faults.add(
                        new IllegalStateException("The step " + method.getName() + " failed: " + thrown, thrown)));
    }

    /**
     * The results for {@code ctest_do}. In an exported class its tests come just before the step that calls it, so this
     * runs only those that JUnit did not select.
     */
    private List<CTest> resultsForCTest(boolean dryRun, int minLevel, String regex) {
        for (Method method : methods) {
            if (method.isAnnotationPresent(Test.class) && orderOf(method) < position && !tested.contains(method)) {
                DisplayName name = method.getAnnotation(DisplayName.class);
                test(
                        name == null ? method.getName() : name.value(),
                        method,
                        body(method, ReflectionSupport.newInstance(type)));
            }
        }
        Selection level = Selection.DEFAULT.minLevel(minLevel);
        Selection selection = regex.isEmpty() ? level : level.regex(regex);
        return results.values().stream()
                .filter(result -> selection.test(result.test()))
                .map(result -> CTest.of(result.test(), dryRun ? CTestState.PENDING : CTestState.of(result.status())))
                .toList();
    }

    private TestInfo info(String name, Tags tags) {
        return new TestInfo(name, tags, Location.inFile(type.getSimpleName() + ".java", 0));
    }

    private static String option(Method method, Function<TestOptions, String> which) {
        return Optional.ofNullable(method.getAnnotation(TestOptions.class))
                .map(which)
                .orElse("");
    }

    private static int orderOf(Method method) {
        Order order = method.getAnnotation(Order.class);
        return order == null ? Order.DEFAULT : order.value();
    }
}
