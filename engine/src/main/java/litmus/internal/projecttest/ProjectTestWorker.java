package litmus.internal.projecttest;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.build.LinkedProject;
import litmus.internal.link.JdkPatches;
import litmus.internal.project.ProjectModel;
import litmus.internal.trace.Trace;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.worker.SharedStateWatch;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerTrace;
import litmus.platform.Launch;
import litmus.result.TestInfo;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * The JVM of a project's own tests. It has the project's folder, properties and class path, as under the build tool, and
 * shares nothing with the cells.
 */
final class ProjectTestWorker implements AutoCloseable {
    /** These are slow to load, and keep nothing of one run for the next. All other libraries are loaded for each. */
    private static final Pattern STAYS_LOADED = Pattern.compile(
            "(junit(-(jupiter|platform|vintage)(-[a-z]+)*)?|opentest4j|apiguardian-api|jspecify|hamcrest(-(core|library|all))?"
                    + "|assertj-core|mockito-(core|inline)|byte-buddy(-agent)?|objenesis|kotlin(x-coroutines)?-[\\w-]+)-\\d.*\\.jar");
    /** What libraries have registered with the JDK keeps old classes in memory. */
    private static final int LOADS_PER_JVM = 100;

    private static final Duration SILENCE = Duration.ofSeconds(10);

    private final WorkerClient client;
    private final WorkerClient ofCells;
    private final Cancellation cancellation;
    private final LinkedProject linked;
    private final List<String> otherLibraries;
    /** Null if the tests run in the project's own folder. */
    private final @Nullable LinkedWorkingFolder workingFolder;

    private int loadedIn = -1;
    private int loads;
    private int passesVersion;
    private boolean hasLeftovers;
    private boolean isAside;
    private Request.@Nullable BeginTrace traceToBegin;
    private @Nullable WorkerTrace trace;
    private boolean isLent;
    private int substitutesIn = -1;
    private int watchedIn = -1;
    private boolean isGuarded;

    ProjectTestWorker(
            ProjectModel model, List<Path> libraries, LinkedProject linked, ProjectTests.Surroundings session) {
        Map<Boolean, List<Path>> staying = libraries.stream()
                .collect(Collectors.partitioningBy(jar ->
                        STAYS_LOADED.matcher(String.valueOf(jar.getFileName())).matches()));
        this.otherLibraries =
                requireNonNull(staying.get(false)).stream().map(Path::toString).toList();
        this.cancellation = session.cancellation();
        this.linked = linked;
        this.ofCells = session.worker();
        try {
            this.workingFolder = LinkedWorkingFolder.isNeededBy(linked.whole()) ? new LinkedWorkingFolder(model) : null;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Path directory = workingFolder == null ? model.directory() : workingFolder.path();
        SessionOptions options = SessionOptions.builder()
                .directory(directory)
                .audience(session.options().audience())
                .environment(session.options().environment())
                .jvmOptions(session.options().jvmOptions())
                .jvmOptions(model.jvmOptions())
                .jvmOptions(model.systemProperties().entrySet().stream()
                        .map(each -> "-D" + each.getKey() + "="
                                + (each.getKey().equals("basedir") ? directory : each.getValue()))
                        .toList())
                .build();
        this.client = new WorkerClient(options, requireNonNull(staying.get(true)), session.output(), cancellation);
        client.sendAtStart(linked::whole);
    }

    /** False if these classes need another working folder. */
    boolean canFollow(Request.SetProject change) {
        return workingFolder != null || !LinkedWorkingFolder.isNeededBy(change);
    }

    void follow(Request.SetProject change) {
        substitutesIn = -1;
        client.send(change);
        startAfresh();
    }

    /** The next test finds every static field as it first was. */
    void startAfresh() {
        loadedIn = -1;
    }

    /** The next fresh start needs a new JVM. */
    void noteLeftovers() {
        hasLeftovers = true;
    }

    /** The tests from now on may have no effect outside the session, or may again. They start afresh. */
    void setAside(boolean aside) {
        isAside = aside;
        startAfresh();
    }

    /** Records from the next request on, which may go to a new JVM. The result finishes the recording. */
    Supplier<Optional<Trace>> traceNext(Request.BeginTrace begin) {
        traceToBegin = begin;
        trace = null;
        return () -> {
            traceToBegin = null;
            return Optional.ofNullable(trace).flatMap(WorkerTrace::finish);
        };
    }

    /** Until {@link #takeBack}, it is for the borrower to say when the JVM is replaced. */
    WorkerClient lend() {
        isLent = true;
        return client;
    }

    /** Whatever was done to the JVM meanwhile, the next tests get a new one. */
    void takeBack() {
        if (isLent) {
            isLent = false;
            replace();
        }
    }

    Map<String, List<Launch.Found>> find(List<String> classes, String tagExpression) {
        return ((Reply.ProjectTestsFound)
                        call(id -> new Request.FindProjectTests(id, classes, tagExpression), Duration.ZERO))
                .byClass();
    }

    /** @param tests by their paths in the class */
    Reply.ProjectTestsRan run(String className, Map<String, TestInfo> tests, Duration timeout) {
        Reply.ProjectTestsRan ran = (Reply.ProjectTestsRan) call(
                id -> new Request.RunProjectTests(id, className, tests, timeout.toMillis()),
                timeout.multipliedBy(tests.size() + 1L));
        hasLeftovers |= ran.leftThreads();
        if (ran.runsOn()) {
            replace();
        }
        return ran;
    }

    @Override
    public void close() {
        client.close();
        Optional.ofNullable(workingFolder).ifPresent(LinkedWorkingFolder::close);
    }

    private Reply call(IntFunction<Request> request, Duration limit) {
        client.checkAlive();
        if (loadedIn != client.generation() || passesVersion != linked.passes().version()) {
            if (!isLent && (hasLeftovers || ++loads > LOADS_PER_JVM)) {
                replace();
            }
            linkOutput();

            int version = linked.passes().version();
            if (version > 0 && (version != passesVersion || substitutesIn != client.generation())) {
                client.send(linked.passes().forProjectTests());
            }
            passesVersion = version;
            substitutesIn = client.generation();
            client.send(new Request.LoadProjectAfresh(
                    Stream.concat(linked.folders().stream(), otherLibraries.stream())
                            .toList(),
                    isAside));
            loadedIn = client.generation();
            patchJdk();
        }
        client.observe(ofCells.observer());
        if (traceToBegin != null) {
            trace = new WorkerTrace(client, traceToBegin);
            traceToBegin = null;
        }
        int id = client.newId();
        client.send(request.apply(id));
        long start = client.clock().nanoTime();
        return client.await(Set.of(id), () -> {
            if (cancellation.isCancelled()) {
                throw client.abandon("The tests were interrupted.");
            } else if (!limit.isZero()
                    && client.clock().nanoTime() - start > limit.plus(SILENCE).toNanos()) {
                throw client.abandon("The tests timed out and their JVM no longer answered, so that was replaced.");
            }
        });
    }

    /** The guard goes into some of the same classes, so it must keep the watch on files. */
    private void patchJdk() {
        if (watchedIn != client.generation() || (isAside && !isGuarded)) {
            watchedIn = client.generation();
            isGuarded = isAside;
            client.send(new Request.PatchJdk(
                    isAside
                            ? JdkPatches.forEffects(JdkPatches.forFileUses(SharedStateWatch.class))
                            : JdkPatches.forFileUses(SharedStateWatch.class)));
        }
    }

    private void replace() {
        var unused = client.abandon("");
        hasLeftovers = false;
        loads = 0;
    }

    private void linkOutput() {
        try {
            if (workingFolder != null) {
                workingFolder.follow(linked.folders());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
