package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.time.Duration;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.result.FailureKind;
import litmus.internal.run.ExecutedMethods;
import litmus.internal.run.ForeignTestRun;
import litmus.internal.run.LaunchHits;
import litmus.internal.run.TestRunner;
import litmus.internal.stop.StoppableTask;
import litmus.platform.JUnitTests;
import litmus.platform.Launch;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** Runs a project's own JUnit tests, a class at a time, in a worker that runs no cells. */
final class ProjectTestRunner {
    private final ProjectClassPath project;
    private final Substitutes substitutes;
    private final LibraryLoader testLibraries;
    private final Outbox outbox;
    private final JvmSettings initialSettings = JvmSettings.initial();
    private final JvmStreams usualStreams = JvmStreams.current();
    private @Nullable ProjectTestLoader loader;
    private volatile @Nullable ClassRun current;

    ProjectTestRunner(ProjectClassPath project, Substitutes substitutes, LibraryLoader testLibraries, Outbox outbox) {
        this.project = project;
        this.substitutes = substitutes;
        this.testLibraries = testLibraries;
        this.outbox = outbox;
    }

    /** The host ends this worker if it wants a test stopped, so nothing else needs serving meanwhile. */
    void serve(Request.ForProjectTests request) throws IOException {
        if (request instanceof Request.LoadProjectAfresh load) {
            EffectGuard.forbidEverywhere(null);
            loadAfresh(load.classPath());
            if (load.isAside()) {
                EffectGuard.forbidEverywhere(effect ->
                        Optional.ofNullable(current).ifPresent(run -> run.refused.putIfAbsent(run.running, effect)));
            }
        } else if (request instanceof Request.FindProjectTests find) {
            Map<String, List<Launch.Found>> found = new HashMap<>();
            find.classes().forEach(name -> found.put(name, discover(name, find.tagExpression())));
            outbox.post(new Reply.ProjectTestsFound(find.id(), found));
        } else if (request instanceof Request.RunProjectTests run) {
            ClassRun started = new ClassRun(run);
            current = started;
            outbox.post(started.run());
        }
    }

    private void loadAfresh(List<String> classPath) throws IOException {
        if (loader != null) {
            SystemClassPath.retire(loader);
            loader.close();
        }
        loader = new ProjectTestLoader(project, substitutes, classPath, testLibraries);
        initialSettings.swapIn();
        SharedStateWatch.prepare();
        usualStreams.swapIn();
        SystemClassPath.setProperty(Stream.concat(classPath.stream(), testLibraries.paths().stream())
                .toList());
        SystemClassPath.set(loader);
        Thread.currentThread().setContextClassLoader(loader);
        ExecutedMethods.abandonInitializers();
    }

    private Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, loader);
    }

    private List<Launch.Found> discover(String name, String tagExpression) {
        try {
            return JUnitTests.find(load(name), tagExpression);
        } catch (ClassNotFoundException | RuntimeException | LinkageError unusable) {
            // It gets one row, and running that shows why.
            return List.of(new Launch.Found("", List.of()));
        }
    }

    /** One launch of JUnit, and what each of its tests ran of the project. */
    private final class ClassRun {
        private final Request.RunProjectTests request;
        private final Map<String, BitSet> executed = new ConcurrentHashMap<>();
        private final LaunchHits hits = new LaunchHits();
        private final Map<String, Double> seconds = new ConcurrentHashMap<>();
        private final Map<String, String> refused = new ConcurrentHashMap<>();
        private volatile Map<String, List<Launch.Outcome>> outcomes = Map.of();
        private volatile String running = "";
        private volatile Optional<String> stoppedIn = Optional.empty();
        /** The test that caught a mutant, after which the others were cut short. */
        private volatile Optional<String> caughtIn = Optional.empty();

        private final SharedStateWatch.ClassRecord sharedState = SharedStateWatch.begin();
        private long since = System.nanoTime();

        ClassRun(Request.RunProjectTests request) {
            this.request = request;
        }

        Reply.ProjectTestsRan run() {
            Set<Thread> threadsBefore = threadsThatKeepAJvmAlive();
            Map<String, TestInfo> tests = request.tests();
            TestInfo any = tests.values().iterator().next();
            TestRunner runner = new TestRunner(new TestInfo(any.name(), Tags.NONE, any.location()), late -> {});
            ExecutedMethods.take();
            TestResult whole = runner.run(this::launch, Duration.ofMillis(request.timeoutMillis()));
            String cutShortIn = stoppedIn.orElse(running);
            moveTo("");
            sharedState.end();
            boolean timedOut =
                    whole.failures().stream().anyMatch(failure -> failure.type().equals(FailureKind.TIMEOUT.type()));
            Map<String, Reply.ProjectTestRan> ran = new HashMap<>();
            tests.forEach((path, test) -> {
                boolean isToBlame = timedOut
                        ? path.equals(cutShortIn) || !tests.containsKey(cutShortIn) || cutShortIn.isEmpty()
                        : outcomes.isEmpty() && whole.status().isRed();
                // The others of a class that timed out get no result, and the host asks for them again.
                if (isToBlame
                        || (!timedOut
                                && caughtIn.filter(tests::containsKey)
                                        .orElse(path)
                                        .equals(path))) {
                    BitSet methods =
                            (BitSet) executed.getOrDefault(path, new BitSet()).clone();
                    methods.or(requireNonNull(executed.get("")));
                    ran.put(
                            path,
                            new Reply.ProjectTestRan(
                                    isToBlame ? whole : resultOf(path, test),
                                    methods.toByteArray(),
                                    sharedState.usedBy(path),
                                    sharedState.leftBy(path),
                                    refusedIn(path),
                                    hits.of(each -> path.isEmpty() || each.equals(path))));
                }
            });
            return new Reply.ProjectTestsRan(
                    request.id(),
                    ran,
                    ExecutedMethods.inInitializers().toByteArray(),
                    runner.runsOn(),
                    !threadsBefore.containsAll(threadsThatKeepAJvmAlive()));
        }

        /** The empty path stands for the whole class. */
        private String refusedIn(String path) {
            return path.isEmpty()
                    ? refused.values().stream().findAny().orElse("")
                    : refused.getOrDefault(path, refused.getOrDefault("", ""));
        }

        private void launch() throws ClassNotFoundException {
            outcomes = JUnitTests.runForBuild(
                    load(request.className()), request.tests().keySet(), this::moveTo);
        }

        /** What runs outside any test method, such as {@code @BeforeAll}, goes under the empty path. */
        private synchronized void moveTo(String path) {
            if (stoppedIn.isEmpty() && StoppableTask.isThisThreadStopped()) {
                stoppedIn = Optional.of(running);
            }
            if (caughtIn.isEmpty()
                    && (MutantSwitch.hasFailed() || !MutantSwitch.overrun().isEmpty())) {
                caughtIn = Optional.of(running);
            }
            MutantTrial.noteReachOf(Optional.ofNullable(request.tests().get(running))
                    .map(TestInfo::name)
                    .orElse(""));
            MutantTrial.nextTest();
            sharedState.endStep(running);
            executed.computeIfAbsent(running, key -> new BitSet()).or(ExecutedMethods.take());
            hits.moveTo(path);
            seconds.merge(running, (System.nanoTime() - since) / 1e9, Double::sum);
            since = System.nanoTime();
            running = path;
        }

        private TestResult resultOf(String path, TestInfo test) {
            Map<String, List<Launch.Outcome>> own = new LinkedHashMap<>(outcomes);
            own.keySet().removeIf(other -> !path.isEmpty() && !other.isEmpty() && !other.equals(path));
            return ForeignTestRun.of(test, () -> JUnitTests.adopt(path, own), seconds.getOrDefault(path, 0.0));
        }
    }

    /** A server that a test has left running would be in the way of the next run. */
    private static Set<Thread> threadsThatKeepAJvmAlive() {
        return ContextLoaders.allThreads().stream()
                .filter(thread -> !thread.isDaemon() && !thread.getName().equals("test"))
                .collect(Collectors.toSet());
    }
}
