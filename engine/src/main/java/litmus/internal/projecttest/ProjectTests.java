package litmus.internal.projecttest;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.build.AffectedTests;
import litmus.internal.build.ClassFacts;
import litmus.internal.build.LinkedProject;
import litmus.internal.build.ProjectBuild;
import litmus.internal.build.ProjectChange;
import litmus.internal.build.ReachedFiles;
import litmus.internal.build.SharingGroups;
import litmus.internal.compile.LibraryJars;
import litmus.internal.project.ProjectModel;
import litmus.internal.session.SideRun;
import litmus.internal.trace.Trace;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.platform.Launch;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** Finds a project's own tests, runs them a class at a time, and says which a change affects. */
public final class ProjectTests implements AutoCloseable {
    private final ProjectBuild build;
    private final LinkedProject linked;
    private final Surroundings session;
    private final Map<String, List<ProjectTest>> byClass = new TreeMap<>();
    private final BitSet inInitializers = new BitSet();
    private final Set<ProjectTest> expected = new LinkedHashSet<>();
    private final Map<ProjectTest, TestResult> unclaimed = new HashMap<>();
    private final NavigableSet<String> classesRunSinceLoad = new TreeSet<>();
    /** The classes that may have other tests than those that were found. */
    private final Set<String> outdated = new HashSet<>();

    private LibraryJars jars = new LibraryJars();
    private ProjectModel model;
    private ProjectTestWorker worker;
    private ReachedFiles unusable;
    private SharingGroups sharing;
    /** From a change until the tests that it affects have run. */
    private @Nullable PartialRun partial;

    private Object batch = new Object();
    private Duration timeout = Duration.ZERO;

    /** What the tests need of the session. {@code withLauncher} adds to a class path what its JUnit lacks to run them. */
    public record Surroundings(
            SessionOptions options,
            OutputLimiter output,
            Cancellation cancellation,
            WorkerClient worker,
            UnaryOperator<List<Path>> withLauncher) {}

    public ProjectTests(ProjectBuild build, LinkedProject linked, Surroundings session) {
        this.build = build;
        this.linked = linked;
        this.session = session;
        this.model = build.model().orElseThrow();
        this.worker = startWorker();
        this.sharing = findSharing();
        this.unusable = ReachedFiles.unusableIn(build.graph(), linked.numbers());
    }

    /** Class by class, in the order of their lines. */
    public List<ProjectTest> all() {
        return byClass.values().stream().flatMap(List::stream).toList();
    }

    /** Takes in a change, after which {@link #all} may differ. Returns the tests that must run again. */
    public Set<ProjectTest> follow(ProjectChange change, Request.SetProject classes) {
        if (model.equals(build.model().orElseThrow()) && worker.canFollow(classes)) {
            worker.follow(classes);
        } else {
            model = build.model().orElseThrow();
            jars = new LibraryJars();
            worker.close();
            worker = startWorker();
        }
        classesRunSinceLoad.clear();
        unusable = ReachedFiles.unusableIn(build.graph(), linked.numbers());
        List<ProjectTest> before = all();
        Set<ProjectTest> affected = new AffectedTests(change, linked.numbers(), inInitializers).among(before);
        List<Set<ProjectTest>> groups = new ArrayList<>(sharing.of(before));
        if (partial != null) {
            affected.addAll(partial.outOfTurn(groups));
        }
        sharing = findSharing();
        groups.addAll(sharing.of(before));
        SharingGroups.complete(affected, groups);
        byClass.keySet().stream().filter(change.mayHaveOtherTests()).forEach(outdated::add);
        find();
        Set<String> edited =
                change.classes().stream().map(ClassFacts::binaryName).collect(Collectors.toSet());
        for (ProjectTest test : all()) {
            if (edited.contains(test.className)) {
                test.info = new TestInfo(
                        test.info.name(), test.info.tags(), build.graph().locateTest(test.className, test.path));
            }
        }
        boolean anyIsDue = partial != null || !affected.isEmpty() || !new HashSet<>(before).containsAll(all());
        partial = anyIsDue ? new PartialRun(groups) : null;
        return affected;
    }

    /** As {@link PartialRun#inTurns}. */
    public List<List<ProjectTest>> inTurns(Collection<ProjectTest> tests, List<String> savedFiles) {
        return (partial == null ? new PartialRun(sharing.of(all())) : partial).inTurns(tests, savedFiles);
    }

    /** For when the tests that a change affects have run. Returns those that turned out to share state, and so must run again. */
    public Set<ProjectTest> takeTestsToRepeat() {
        if (partial == null || !partial.hasBegun()) {
            return Set.of();
        }
        Set<ProjectTest> again = partial.outOfTurn(sharing.of(all()));
        if (!partial.repeat(again)) {
            partial = null;
            return Set.of();
        }
        startAfresh();
        return again;
    }

    /** As {@link SideRun#run}, a class at a time. False if it ended early. */
    public static boolean runAside(List<ProjectTest> tests, Duration limit, Predicate<SideRun.Outcome> goesOn) {
        if (tests.isEmpty()) {
            return true;
        }
        ProjectTests all = tests.get(0).all;
        all.worker.setAside(true);
        try {
            return tests.stream()
                    .collect(Collectors.groupingBy(ProjectTest::className, LinkedHashMap::new, Collectors.toList()))
                    .values()
                    .stream()
                    .allMatch(ofClass -> all.runClassAside(ofClass, limit, goesOn));
        } finally {
            all.worker.setAside(false);
        }
    }

    /** The JVM in which this test runs, for mutants. Call {@link #takeBackWorkerOf} afterwards. */
    public static WorkerClient lendWorkerOf(ProjectTest test) {
        return test.all.worker.lend();
    }

    public static void takeBackWorkerOf(ProjectTest test) {
        test.all.worker.takeBack();
    }

    @Override
    public void close() {
        worker.close();
    }

    /** Records the next run of this test. The result finishes the recording. */
    public static Supplier<Optional<Trace>> traceNextRun(ProjectTest test, Request.BeginTrace begin) {
        return test.all.worker.traceNext(begin);
    }

    Set<String> filesRunBy(ProjectTest test) {
        return linked.numbers().filesOf(test.executed, build.graph());
    }

    void expect(ProjectTest test, Object itsBatch, Duration limit) {
        if (!batch.equals(itsBatch)) {
            batch = itsBatch;
            expected.clear();
            unclaimed.clear();
        }
        timeout = limit;
        expected.add(test);
        // A class must not find what a later one has left. A partial run sees to that by its turns.
        if (partial == null
                ? classesRunSinceLoad.ceiling(test.className) != null
                : classesRunSinceLoad.contains(test.className)) {
            startAfresh();
        }
    }

    private void startAfresh() {
        classesRunSinceLoad.clear();
        worker.startAfresh();
    }

    /** The expected tests run a class at a time and in the order of {@link #all}, however they are asked for. */
    TestResult resultOf(ProjectTest test) throws InterruptedException {
        Optional<String> obstacle = obstacleTo(test);
        if (obstacle.isPresent()) {
            return TestResult.notRun(test.info, Status.STALE, obstacle.get());
        }
        while (!unclaimed.containsKey(test)) {
            expected.add(test);
            String first = expected.stream()
                    .filter(other -> other.className.compareTo(test.className) < 0
                            && obstacleTo(other).isEmpty())
                    .map(ProjectTest::className)
                    .min(Comparator.naturalOrder())
                    .orElse(test.className);
            launch(expected.stream()
                    .filter(other ->
                            other.className.equals(first) && obstacleTo(other).isEmpty())
                    .toList());
        }
        TestResult result = requireNonNull(unclaimed.remove(test));
        // Only the run shows that it finds a broken file by reflection.
        return obstacleTo(test)
                .map(why -> TestResult.notRun(test.info, Status.STALE, why))
                .orElse(result);
    }

    private boolean runClassAside(List<ProjectTest> tests, Duration limit, Predicate<SideRun.Outcome> goesOn) {
        Map<ProjectTest, SideRun.Outcome> known = new HashMap<>();
        tests.forEach(test ->
                obstacleTo(test).ifPresent(why -> known.put(test, SideRun.Outcome.leftOut(test.info, why))));
        Deque<ProjectTest> left = new ArrayDeque<>(tests);
        while (!left.isEmpty() && !session.cancellation().isCancelled()) {
            // After a time-out, only the test to blame has an outcome.
            Optional<ProjectTest> next =
                    left.stream().filter(known::containsKey).findFirst();
            if (next.isEmpty()) {
                launchAside(List.copyOf(left), limit, known);
            } else if (!left.remove(next.get()) || !goesOn.test(known.get(next.get()))) {
                return false;
            }
        }
        return left.isEmpty();
    }

    private void launchAside(List<ProjectTest> tests, Duration limit, Map<ProjectTest, SideRun.Outcome> outcomes) {
        try {
            Map<String, Reply.ProjectTestRan> ran = launchInWorker(tests, limit).byPath();
            for (ProjectTest test : tests) {
                Optional.ofNullable(ran.get(test.path))
                        .ifPresent(own -> outcomes.put(
                                test,
                                own.refused().isEmpty()
                                        ? new SideRun.Outcome(
                                                SideRun.Outcome.Kind.RAN,
                                                own.result().withTest(test.info))
                                        : SideRun.Outcome.leftOut(test.info, "it " + own.refused())));
            }
        } catch (WorkerLost lost) {
            tests.forEach(
                    test -> outcomes.put(test, new SideRun.Outcome(SideRun.Outcome.Kind.RAN, crashed(test, lost))));
        }
    }

    private Reply.ProjectTestsRan launchInWorker(List<ProjectTest> tests, Duration limit) {
        tests.forEach(test -> test.probeHits = List.of());
        Reply.ProjectTestsRan ran = worker.run(
                tests.get(0).className,
                tests.stream().collect(Collectors.toMap(test -> test.path, test -> test.info)),
                limit);
        tests.forEach(
                test -> Optional.ofNullable(ran.byPath().get(test.path)).ifPresent(own -> test.probeHits = own.hits()));
        if (ran.byPath().values().stream().anyMatch(own -> sharing.outlastsLoader(BitSet.valueOf(own.executed())))) {
            worker.noteLeftovers();
        }
        if (ran.byPath().size() < tests.size()) {
            worker.startAfresh();
        }
        return ran;
    }

    private static TestResult crashed(ProjectTest test, WorkerLost lost) {
        return TestResult.error(test.info, List.of(lost.failureAt(test.info.location())));
    }

    private Optional<String> obstacleTo(ProjectTest test) {
        return unusable.firstReachedBy(test).flatMap(build.graph()::whyUnusable);
    }

    private void launch(List<ProjectTest> tests) throws InterruptedException {
        classesRunSinceLoad.add(tests.get(0).className);
        if (partial != null) {
            partial.noteLaunch(tests);
        }
        try {
            Reply.ProjectTestsRan ran = launchInWorker(tests, timeout);
            inInitializers.or(BitSet.valueOf(ran.inInitializers()));
            for (ProjectTest test : tests) {
                Optional.ofNullable(ran.byPath().get(test.path)).ifPresent(own -> {
                    test.executed = BitSet.valueOf(own.executed());
                    // A file that it made last time may still be there, so that it now only looks.
                    test.left = Stream.concat(
                                    own.left().stream(), test.left.stream().filter(Set.copyOf(own.used())::contains))
                            .distinct()
                            .toList();
                    test.used = own.used();
                    unclaimed.put(test, own.result());
                });
            }
        } catch (WorkerLost lost) {
            if (session.cancellation().isCancelled()) {
                throw new InterruptedException();
            }
            for (ProjectTest test : tests) {
                test.executed = linked.numbers().all();
                unclaimed.put(test, crashed(test, lost));
            }
        }
        expected.removeAll(unclaimed.keySet());
    }

    /** Looks for the tests of the classes that are new or may have others. */
    public void find() {
        List<String> classes = build.testClasses();
        byClass.keySet().retainAll(new HashSet<>(classes));
        List<String> unknown = classes.stream()
                .filter(name -> outdated.contains(name) || !byClass.containsKey(name))
                .toList();
        if (unknown.isEmpty()) {
            return;
        }
        Map<String, List<Launch.Found>> found = worker.find(unknown, model.tagExpression());
        outdated.clear();
        Map<String, Long> namesakes =
                classes.stream().collect(Collectors.groupingBy(ProjectTests::simpleName, Collectors.counting()));
        for (String className : unknown) {
            boolean isAmbiguous = namesakes.getOrDefault(simpleName(className), 0L) > 1;
            String shown = isAmbiguous ? className.replace('$', '.') : simpleName(className);
            List<Launch.Found> all = requireNonNull(found.get(className));
            boolean isOneRow = all.stream().anyMatch(each -> each.path().isEmpty());
            byClass.put(
                    className,
                    all.stream()
                            .filter(each -> each.path().isEmpty() || !isOneRow)
                            .map(each -> testFor(className, each, shown))
                            .sorted(Comparator.comparingInt((ProjectTest test) ->
                                            test.info.location().line())
                                    .thenComparing(test -> test.path))
                            .toList());
        }
    }

    /** The one that it has already, if that goes by the same name and tags. */
    private ProjectTest testFor(String className, Launch.Found found, String shownClass) {
        TestInfo info = new TestInfo(
                found.path().isEmpty() ? shownClass : shownClass + "." + found.path(),
                new Tags(found.tags()),
                build.graph().locateTest(className, found.path()));
        return byClass.getOrDefault(className, List.of()).stream()
                .filter(old ->
                        old.info.name().equals(info.name()) && old.info.tags().equals(info.tags()))
                .findFirst()
                .orElseGet(() -> new ProjectTest(className, found.path(), info, this));
    }

    private SharingGroups findSharing() {
        return new SharingGroups(build.graph(), linked.numbers(), () -> jars.anyKeepsState(model.libraries()));
    }

    private ProjectTestWorker startWorker() {
        return new ProjectTestWorker(model, session.withLauncher().apply(model.libraries()), linked, session);
    }

    static String simpleName(String className) {
        return className.substring(className.lastIndexOf('.') + 1).replace('$', '.');
    }
}
