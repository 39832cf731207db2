package litmus.platform;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.run.ForeignTestRun;
import litmus.internal.run.JupiterTimeouts;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.FilterResult;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.discovery.MethodSelector;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.LauncherDiscoveryRequest;
import org.junit.platform.launcher.PostDiscoveryFilter;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/**
 * One launch of the JUnit Platform. It uses only the API that JUnit 5 and 6 share. Of Litmus it can use only public
 * classes, because {@link LaunchLoader} loads it apart from them.
 */
public final class PlatformLaunch implements Launch, TestExecutionListener {
    private final Map<String, List<Outcome>> outcomes = new LinkedHashMap<>();
    private final Map<TestIdentifier, ForeignTestRun> running = new HashMap<>();
    private final Set<String> begun = new HashSet<>();

    /** Null while it only discovers. */
    private final @Nullable TestRun enclosing = RunningTests.current();

    private Optional<TestPlan> plan = Optional.empty();
    private boolean isForBuild;
    private boolean keepsTimeouts;
    /** Is told which test is running. */
    private Consumer<String> onMove = path -> {};
    /** A parameterized test holds its invocations, and both have a path. */
    private int openMethods;

    @Override
    public Map<String, List<Outcome>> run(Class<?> type, Predicate<String> chosen) {
        return launch(type, List.of(DiscoverySelectors.selectClass(type)), chosen);
    }

    @Override
    public Map<String, List<Outcome>> runWhole(Class<?> type, Consumer<String> onMove) {
        this.onMove = onMove;
        return run(type, path -> true);
    }

    @Override
    public Map<String, List<Outcome>> runOnly(Class<?> type, String path) {
        List<MethodSelector> methods = Arrays.stream(type.getDeclaredMethods())
                .filter(method -> method.getName().equals(path))
                .map(method -> DiscoverySelectors.selectMethod(type, method))
                .toList();
        return methods.isEmpty() ? run(type, path::equals) : launch(type, methods, path::equals);
    }

    @Override
    public Map<String, List<Outcome>> runForBuild(Class<?> type, Set<String> paths, Consumer<String> onMove) {
        isForBuild = true;
        this.onMove = onMove;
        // Most mutants need one test. JUnit 4's runners do not all find a method by its name.
        boolean isOneOfJupiters = MutantSwitch.isInTrial()
                && paths.size() == 1
                && Arrays.stream(type.getDeclaredMethods())
                        .filter(method -> paths.contains(method.getName()))
                        .flatMap(method -> Arrays.stream(method.getAnnotations()))
                        .anyMatch(mark -> mark.annotationType().getName().startsWith("org.junit.jupiter."));
        return isOneOfJupiters
                ? runOnly(type, paths.iterator().next())
                : run(type, path -> paths.contains(path) || paths.contains(""));
    }

    @Override
    public List<Found> discover(Class<?> type, String tagExpression) {
        LauncherDiscoveryRequestBuilder request = request(List.of(DiscoverySelectors.selectClass(type)));
        if (!tagExpression.isEmpty()) {
            request.filters(TagFilter.includeTags(tagExpression));
        }
        TestPlan found = LauncherFactory.create().discover(request.build());
        Map<String, Found> byPath = new LinkedHashMap<>();
        found.getRoots().stream()
                .flatMap(engine -> found.getDescendants(engine).stream())
                .filter(test -> test.isTest() || pathOf(test.getSource()).isPresent())
                .forEach(test -> byPath.computeIfAbsent(
                        pathOf(test.getSource()).orElse(""),
                        path -> new Found(
                                path,
                                test.getTags().stream().map(TestTag::getName).toList())));
        return List.copyOf(byPath.values());
    }

    private static LauncherDiscoveryRequestBuilder request(List<? extends DiscoverySelector> selectors) {
        return LauncherDiscoveryRequestBuilder.request()
                .selectors(selectors)
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "false")
                .configurationParameter("junit.vintage.discovery.issue.reporting.enabled", "false");
    }

    private Map<String, List<Outcome>> launch(
            Class<?> type, List<? extends DiscoverySelector> selectors, Predicate<String> chosen) {
        PostDiscoveryFilter filter = test -> FilterResult.includedIf(
                pathOf(test.getSource()).map(chosen::test).orElse(true));
        LauncherDiscoveryRequestBuilder builder = request(selectors).filters(filter);
        LauncherDiscoveryRequest request = builder.build();
        keepsTimeouts = JupiterTimeouts.areTakenOver(
                type, name -> request.getConfigurationParameters().get(name).isPresent());
        LauncherFactory.create()
                .execute(
                        keepsTimeouts
                                ? builder.configurationParameter(JupiterTimeouts.MODE, "disabled")
                                        .build()
                                : request,
                        this);
        return outcomes;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = Optional.of(started);
    }

    @Override
    public void executionStarted(TestIdentifier test) {
        if (pathOf(test.getSource()).filter(begun::add).isPresent() || (isForBuild && test.isTest())) {
            requireNonNull(enclosing).clock().restart();
        }
        if (pathOf(test.getSource()).isPresent() && openMethods++ == 0) {
            onMove.accept(pathOf(test.getSource()).orElseThrow());
        }
        if (test.isTest()) {
            running.put(test, ForeignTestRun.begin());
            requireNonNull(enclosing).clock().shortenTo(timeoutOf(test));
        }
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        recordOutcome(test, ForeignTestRun.skipped(reason.replaceFirst("^.* is @Disabled$", "disabled")));
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Optional<Throwable> thrown = result.getThrowable().map(PlatformLaunch::withoutEngine);
        ForeignTestRun run = running.remove(test);
        if (run != null) {
            requireNonNull(enclosing).clock().shortenTo(Optional.empty());
        }
        if (isForBuild && result.getStatus() == TestExecutionResult.Status.FAILED) {
            MutantSwitch.noteFailure();
        }
        if (pathOf(test.getSource()).isPresent() && --openMethods == 0) {
            onMove.accept("");
        }
        if (run != null || thrown.isPresent()) {
            TestResult own = (run != null ? run : ForeignTestRun.begin()).end(thrown);
            recordOutcome(test, isForBuild ? asJUnitJudges(own, result) : own);
        } else if (pathOf(test.getSource()).isPresent()) {
            outcomes.putIfAbsent(pathOf(test.getSource()).get(), new ArrayList<>());
        }
    }

    /** JUnit gives a dynamic test no limit, though its source is the method that made it. */
    private Optional<Duration> timeoutOf(TestIdentifier test) {
        String id = test.getUniqueId();
        return keepsTimeouts
                        && id.startsWith("[engine:junit-jupiter]")
                        && !id.contains("[dynamic-test:")
                        && test.getSource().orElse(null) instanceof MethodSource method
                ? JupiterTimeouts.of(method.getJavaMethod(), method.getJavaClass())
                : Optional.empty();
    }

    /** A build does not count an exception in another thread, and lets any code abort a test. */
    private static TestResult asJUnitJudges(TestResult own, TestExecutionResult result) {
        return switch (result.getStatus()) {
            case FAILED ->
                own.status().isRed()
                        ? own
                        : own.plus(Failure.of(
                                "error",
                                result.getThrowable().map(String::valueOf).orElse(""),
                                own.test().location()));
            case SUCCESSFUL -> own.withVerdict(Status.PASSED, "");
            case ABORTED ->
                TestResult.notRun(
                        own.test(),
                        Status.SKIPPED,
                        result.getThrowable().map(Throwable::getMessage).orElse(""));
        };
    }

    /** Records a result under its method's path. A class's result is recorded for each of its methods. */
    private void recordOutcome(TestIdentifier test, TestResult result) {
        List<String> names = new ArrayList<>();
        List<String> below = List.of();
        Optional<String> path = Optional.empty();
        for (Optional<TestIdentifier> each = Optional.of(test);
                each.isPresent();
                each = plan.orElseThrow().getParent(each.get())) {
            if (pathOf(each.get().getSource()).isPresent()) {
                path = pathOf(each.get().getSource());
                below = List.copyOf(names);
            }
            names.add(0, each.get().getDisplayName());
        }
        if (path.isPresent()) {
            outcomes.computeIfAbsent(path.get(), key -> new ArrayList<>()).add(new Outcome(below, result));
        } else if (plan.orElseThrow().getChildren(test).isEmpty()) {
            outcomes.computeIfAbsent("", key -> new ArrayList<>()).add(new Outcome(List.of(), result));
        } else {
            plan.orElseThrow().getChildren(test).forEach(child -> recordOutcome(child, result));
        }
    }

    private static Optional<String> pathOf(Optional<TestSource> source) {
        if (!(source.orElse(null) instanceof MethodSource method)) {
            return Optional.empty();
        }
        String path = method.getMethodName();
        for (Class<?> type = method.getJavaClass();
                type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
                type = type.getEnclosingClass()) {
            path = type.getSimpleName() + "." + path;
        }
        return Optional.of(path);
    }

    /** Cuts the trace at JUnit's engine, because the frames that launched it would be mistaken for the user's. */
    private static Throwable withoutEngine(Throwable thrown) {
        StackTraceElement[] frames = Arrays.stream(thrown.getStackTrace())
                .takeWhile(frame -> !frame.getClassName().matches("org\\.junit\\.(runners|\\w+\\.engine)\\..*"))
                .toArray(StackTraceElement[]::new);
        if (frames.length < thrown.getStackTrace().length) {
            thrown.setStackTrace(frames);
            Optional.ofNullable(thrown.getCause()).ifPresent(PlatformLaunch::withoutEngine);
            Arrays.stream(thrown.getSuppressed()).forEach(PlatformLaunch::withoutEngine);
        }
        return thrown;
    }
}
