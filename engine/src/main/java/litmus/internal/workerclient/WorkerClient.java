package litmus.internal.workerclient;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import litmus.internal.debug.DebugRequest;
import litmus.internal.link.JdkPatches;
import litmus.internal.link.StudentScreen;
import litmus.internal.stop.PausableClock;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * What a session asks of the worker JVM. It keeps what a worker must know, so that one which is lost can be replaced with one
 * that has the same classes.
 */
public final class WorkerClient implements AutoCloseable {
    private final SessionOptions options;
    private final OutputLimiter output;
    private final Cancellation cancellation;
    private final ReplyInbox inbox;
    private final WorkerConnection connection;
    private final List<Path> classPath;
    private final ClassPasses passes = new ClassPasses(this::sendIfTrusted);
    private final WorkerClasses classes = new WorkerClasses(this, passes);
    private final UsedFiles usedFiles = new UsedFiles(this);
    private final SeenClassNames seenNames = new SeenClassNames(this);
    private final WorkerTwin twin = new WorkerTwin(this);
    /** In a twin, the client whose classes it has. */
    private @Nullable WorkerClient original;

    private Optional<Supplier<Request>> atStart = Optional.empty();
    private Optional<Isolation> isolation = Optional.empty();
    private int guardedGeneration = -1;
    private int windowsGuardedGeneration = -1;
    private int lastId;

    public WorkerClient(SessionOptions options, List<Path> entries, OutputLimiter output, Cancellation cancellation) {
        this(options, WorkerSupply.OWN, entries, output, cancellation);
    }

    public WorkerClient(
            SessionOptions options,
            WorkerSupply workers,
            List<Path> entries,
            OutputLimiter output,
            Cancellation cancellation) {
        this.options = options;
        this.output = output;
        this.cancellation = cancellation;
        this.inbox = new ReplyInbox(this::send, output, cancellation);
        this.connection = new WorkerConnection(this, options, workers, inbox, cancellation);
        this.classPath = new ArrayList<>(entries);
    }

    public static List<Path> runtimeClassPath() {
        return WorkerProcess.runtimeClassPath();
    }

    /** The clock of every time limit on the user's code. */
    public PausableClock clock() {
        return cancellation.clock();
    }

    /** Any thread may call this. */
    public void observe(@Nullable WorkerObserver next) {
        connection.observer = next;
    }

    public @Nullable WorkerObserver observer() {
        return connection.observer;
    }

    /** Any thread may call this. False if no worker is running, or it is a graded one, which cannot be debugged. */
    public boolean debug(DebugRequest request) {
        return sendIfTrusted(new Request.ToDebugger(request));
    }

    /** Sets what answers {@code ctest_do}. */
    public void onTestsWanted(Function<Reply.TestsWanted, Request.TestsRan> runner) {
        inbox.testRunner = runner;
    }

    /** Sets what answers {@code CHECK_CODE}. */
    public void onCodeWanted(Function<String, Request.CodeRead> reader) {
        inbox.codeReader = reader;
    }

    /** Makes the session a graded one. Call this before any code is defined. */
    public void isolate(Isolation graded) {
        send(graded.start(this));
        isolation = Optional.of(graded);
    }

    public Optional<Isolation> isolation() {
        return isolation;
    }

    /** Whether old classes are unloaded. A headless session ends too soon to need that, and a graded one tells classes by their loaders. */
    boolean unloadsClasses() {
        return options.audience() != SessionOptions.Audience.HEADLESS && isolation.isEmpty();
    }

    /** Has each worker that starts from now on be sent what {@code request} then gives. */
    public void sendAtStart(Supplier<Request> request) {
        atStart = Optional.of(request);
    }

    /** Grows by one each time a worker, and so every value, is lost. */
    public int generation() {
        return connection.generation();
    }

    /** Starts the worker now, so that it gets ready while the first cell compiles. */
    public void prepare() {
        try {
            start();
        } catch (WorkerLost e) {
            // The first cell tries again, and can say what is wrong.
        }
    }

    /** Gives the worker that is running, if one is. */
    WorkerHandle start() {
        return connection.start();
    }

    /** Tells a new worker all that it must know. */
    void introduce(WorkerHandle running) {
        if (options.audience() == SessionOptions.Audience.PROMPT || output.showsOnlyText()) {
            running.send(new Request.ShowOnlyText());
        }
        WorkerClient model = original;
        if (model == null) {
            classes.forgetPassing();
            passes.forNewWorker().forEach(running::send);
            sendClassesTo(running);
        } else {
            model.sendClassesTo(running);
            atStart.map(Supplier::get).ifPresent(running::send);
        }
    }

    private void sendClassesTo(WorkerHandle worker) {
        worker.send(classPathRequest());
        atStart.map(Supplier::get).ifPresent(worker::send);
        classes.sendAllTo(worker);
    }

    private Request classPathRequest() {
        return new Request.SetClassPath(classPath.stream().map(Path::toString).toList());
    }

    public WorkerTwin twin() {
        return twin;
    }

    /** A client whose workers get this one's classes. It shows their output only if {@code isShown}. */
    WorkerClient newTwin(boolean isShown) {
        WorkerClient opened =
                new WorkerClient(options, classPath, isShown ? output : new OutputLimiter(event -> {}), cancellation);
        opened.original = this;
        opened.inbox.codeReader = inbox.codeReader;
        return opened;
    }

    public void setClassPath(List<Path> entries) {
        classPath.clear();
        classPath.addAll(entries);
        send(classPathRequest());
        classes.reuseCache().forgetAll();
    }

    /** The entries from which the worker has loaded a class. */
    public Set<Path> usedClassPath() {
        return askForLines(Request.ListUsedLibraries::new).stream()
                .map(Path::of)
                .collect(toSet());
    }

    /** The user's own entries. */
    public List<Path> classPath() {
        return List.copyOf(classPath);
    }

    public ClassPasses passes() {
        return passes;
    }

    public SeenClassNames seenNames() {
        return seenNames;
    }

    public UsedFiles usedFiles() {
        return usedFiles;
    }

    public WorkerClasses classes() {
        return classes;
    }

    public List<String> askForLines(IntFunction<Request> request) {
        return call(request).value().getOrDefault("text/plain", "").lines().toList();
    }

    /** Effects are guarded only from the first call on, as patching takes time. */
    public void guardEffects() {
        if (!areEffectsGuarded()) {
            guardedGeneration = generation();
            send(new Request.PatchJdk(
                    JdkPatches.forEffects(isolation.map(Isolation::patches).orElseGet(usedFiles::patches))));
        }
    }

    boolean areEffectsGuarded() {
        return guardedGeneration == generation();
    }

    /** Makes the worker's throw-away copy. Only a new worker can have one that is not guarded against effects. */
    public void openCopy(boolean ownLibraries, boolean ownSettings, boolean isGuarded) {
        if (isGuarded) {
            guardEffects();
        }
        if (isGuarded && ownLibraries && windowsGuardedGeneration != generation() && isolation.isEmpty()) {
            windowsGuardedGeneration = generation();
            send(new Request.PatchJdk(JdkPatches.forWindows()));
        }
        send(new Request.OpenCopy(ownLibraries, ownSettings));
        if (!classPath.isEmpty()) {
            // A library may remember a class of the copy by its name.
            classes.doubtNames();
        }
    }

    public void send(Request request) {
        if (request instanceof Request.RunCode || request instanceof Request.RunTests) {
            seenNames.beforeRun();
            usedFiles.beforeRun();
        }
        WorkerObserver debugger = observer();
        if (debugger != null
                && (request instanceof Request.RunCode
                        || request instanceof Request.RunTests
                        || request instanceof Request.RunProjectTests)) {
            start();
            debugger.beforeRun(this);
        }
        twin.follow(request);
        start().send(
                        isolation.isPresent() && request instanceof Request.SetProject loaded
                                ? StudentScreen.apply(loaded)
                                : request);
    }

    /** What a pass or the debugger gives is not screened, so a graded session goes without. */
    private boolean sendIfTrusted(Request request) {
        twin.follow(request);
        return isolation.isEmpty() && sendIfRunning(request);
    }

    /** For what a new worker need not know. False if none is running. */
    public boolean sendIfRunning(Request request) {
        return connection.sendIfRunning(request);
    }

    /** A new id for a request that will be answered. */
    public int newId() {
        return original == null ? ++lastId : original.newId();
    }

    /** Runs plain code. If the worker is lost meanwhile, {@code listener} still hears that the code was cut short. */
    public Reply.Done run(List<Request.EntryPoint> entries, Consumer<Reply.Done> listener) {
        Reply.Done done = new Reply.Done(
                0,
                List.of(),
                Map.of(),
                Optional.of(new Reply.CodeFault(Reply.FaultCause.STOPPED, Failure.of("", "", Location.UNKNOWN))));
        try {
            done = call(id -> new Request.RunCode(id, entries));
            return done;
        } finally {
            listener.accept(done);
        }
    }

    public Reply.Done call(IntFunction<Request> request) {
        int id = newId();
        send(request.apply(id));
        return (Reply.Done) await(Set.of(id), () -> {});
    }

    /**
     * Waits for the answer to one of these requests, serving the worker's own meanwhile. A cancellation stops the code.
     *
     * @param whileWaiting called every few milliseconds
     * @throws WorkerLost if the worker dies, or will not stop
     */
    public Reply await(Set<Integer> ids, Runnable whileWaiting) {
        return connection.await(ids, whileWaiting);
    }

    /** Notices if the worker died while no cell was running. */
    public Optional<WorkerLost> checkAlive() {
        return connection.checkAlive();
    }

    /** Failures that threads reported after their test, or cell, had ended. Each is given once. */
    public List<Reply.LateFailure> takeLateFailures() {
        return inbox.takeLateFailures();
    }

    /** Ends a worker that cannot go on, and returns the exception that says so. */
    public WorkerLost abandon(String why) {
        return connection.abandon(why);
    }

    /** Called often, from another thread. */
    public void tick() {
        twin.tick();
        connection.drainNativeOutput();
    }

    @Override
    public void close() {
        twin.close();
        connection.close();
    }
}
