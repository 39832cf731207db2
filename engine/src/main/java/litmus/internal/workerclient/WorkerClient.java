package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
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
import litmus.internal.worker.WorkerExit;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * The session's connection to the worker JVM. It sends requests, waits for replies, and replaces a worker that is lost
 * with one that has the same classes.
 */
public final class WorkerClient implements AutoCloseable {
    /** How long a worker has to obey a stop. It gives up by itself a little sooner. */
    private static final Duration STOP_LIMIT = Duration.ofSeconds(4);

    private final SessionOptions options;
    private final WorkerSupply workers;
    private final OutputLimiter output;
    private final Cancellation cancellation;
    private final ReplyInbox inbox;
    private final List<String> classPath = new ArrayList<>();
    private final ClassPasses passes = new ClassPasses(this::sendIfTrusted);
    private final WorkerClasses classes = new WorkerClasses(this, passes);
    private final UsedFiles usedFiles = new UsedFiles(this);
    private volatile @Nullable WorkerHandle process;
    private volatile boolean closed;
    private volatile @Nullable WorkerObserver observer;
    private volatile @Nullable WorkerClient twin;
    /** In a twin, the client whose classes it has. */
    private @Nullable WorkerClient original;

    private Optional<Supplier<Request>> atStart = Optional.empty();
    private Optional<Isolation> isolation = Optional.empty();
    private int generation;
    private int guardedGeneration = -1;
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
        this.workers = workers;
        this.output = output;
        this.cancellation = cancellation;
        this.inbox = new ReplyInbox(this::send, output, cancellation);
        entries.forEach(entry -> classPath.add(entry.toString()));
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
        observer = next;
    }

    public @Nullable WorkerObserver observer() {
        return observer;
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
        return generation;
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
    synchronized WorkerHandle start() {
        WorkerHandle running = process;
        if (running != null) {
            return running;
        }
        if (closed) {
            throw new WorkerLost("The session is closed.");
        }
        if (isolation.isPresent()) {
            // A program that the student left running could answer in place of a new worker.
            throw new WorkerLost("The JVM that runs the code has ended.");
        }
        try {
            running = workers.start(options, this::received);
        } catch (IOException e) {
            throw new WorkerLost("The JVM that runs the code could not start: " + e.getMessage());
        }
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
        process = running;
        return running;
    }

    private void sendClassesTo(WorkerHandle worker) {
        worker.send(new Request.SetClassPath(List.copyOf(classPath)));
        atStart.map(Supplier::get).ifPresent(worker::send);
        classes.sendAllTo(worker);
    }

    /**
     * A second worker with the same classes and none of the values, for code that may wreck its JVM. It shows no output, and
     * follows what is defined here until {@link #closeTwin}.
     */
    public WorkerClient openTwin() {
        return openTwin(new OutputLimiter(event -> {}));
    }

    /** As {@link #openTwin()}, but its tests have the session's displays, input and passes. */
    public WorkerClient openTwinForVerdicts() {
        WorkerClient opened = openTwin(output);
        opened.sendAtStart(passes::forSession);
        opened.usedFiles.watchLike(usedFiles);
        return opened;
    }

    /** False in a graded session, whose code may run only in its guarded worker. */
    public boolean mayHaveTwin() {
        return isolation.isEmpty() && !OutsideWorker.isInUse();
    }

    private WorkerClient openTwin(OutputLimiter shown) {
        WorkerClient opened = new WorkerClient(options, classPath(), shown, cancellation);
        opened.original = this;
        opened.inbox.codeReader = inbox.codeReader;
        twin = opened;
        return opened;
    }

    public void closeTwin() {
        WorkerClient open = twin;
        twin = null;
        if (open != null) {
            open.close();
        }
    }

    private void tellTwin(Request request) {
        WorkerClient open = twin;
        WorkerHandle running = open == null ? null : open.process;
        if (running != null) {
            running.send(request);
        }
    }

    public void setClassPath(List<Path> entries) {
        classPath.clear();
        entries.forEach(entry -> classPath.add(entry.toString()));
        send(new Request.SetClassPath(List.copyOf(classPath)));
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
        return classPath.stream().map(Path::of).toList();
    }

    public ClassPasses passes() {
        return passes;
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
            guardedGeneration = generation;
            send(new Request.PatchJdk(
                    JdkPatches.forEffects(isolation.map(Isolation::patches).orElseGet(usedFiles::patches))));
        }
    }

    boolean areEffectsGuarded() {
        return guardedGeneration == generation;
    }

    /** Makes the worker's throw-away copy. */
    public void openCopy(boolean ownLibraries, boolean ownSettings) {
        guardEffects();
        send(new Request.OpenCopy(ownLibraries, ownSettings));
        if (!classPath.isEmpty()) {
            // A library may remember a class of the copy by its name.
            classes.doubtNames();
        }
    }

    public void send(Request request) {
        if (request instanceof Request.RunCode || request instanceof Request.RunTests) {
            usedFiles.beforeRun();
        }
        WorkerObserver debugger = observer;
        if (debugger != null
                && (request instanceof Request.RunCode
                        || request instanceof Request.RunTests
                        || request instanceof Request.RunProjectTests)) {
            start();
            debugger.beforeRun(this);
        }
        if (request instanceof Request.Define || request instanceof Request.MapSources) {
            tellTwin(request);
        }
        start().send(
                        isolation.isPresent() && request instanceof Request.SetProject loaded
                                ? StudentScreen.apply(loaded)
                                : request);
    }

    /** What a pass or the debugger gives is not screened, so a graded session goes without. */
    private boolean sendIfTrusted(Request request) {
        WorkerClient open = twin;
        if (open != null && request instanceof Request.SetSubstitutes set && set.isForCopies()) {
            open.sendAtStart(() -> set);
            tellTwin(set);
        }
        return isolation.isEmpty() && sendIfRunning(request);
    }

    /** For what a new worker need not know. False if none is running. */
    public boolean sendIfRunning(Request request) {
        WorkerHandle running = process;
        if (running != null) {
            running.send(request);
        }
        return running != null;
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
        WorkerHandle running = start();
        int startedIn = generation;
        long stopDeadline = 0;
        while (true) {
            Optional<Reply> answer = inbox.takeAnswer(ids);
            if (answer.isPresent()) {
                running.drainNativeOutput();
                return answer.get();
            }
            if (generation != startedIn) {
                throw new WorkerLost("The JVM that runs the code had to be replaced.");
            }
            if (cancellation.isCancelled() && stopDeadline == 0) {
                running.send(new Request.Stop());
                stopDeadline = System.nanoTime() + STOP_LIMIT.toNanos();
            } else if (stopDeadline != 0 && System.nanoTime() - stopDeadline > 0) {
                throw abandon("The code would not stop, so its JVM was replaced.");
            }
            WorkerObserver debugger = observer;
            if (debugger != null) {
                debugger.whileWaiting();
            }
            boolean wasGone = running.isGone();
            if (!inbox.serveNext()) {
                if (wasGone) {
                    throw died(running);
                }
                whileWaiting.run();
            }
        }
    }

    /** Notices if the worker died while no cell was running. */
    public void checkAlive() {
        WorkerHandle running = process;
        if (running != null && running.isGone()) {
            var unused = died(running);
        }
    }

    /** Failures that threads reported after their test, or cell, had ended. Each is given once. */
    public List<Reply.LateFailure> takeLateFailures() {
        return inbox.takeLateFailures();
    }

    /** Ends a worker that cannot go on, and returns the exception that says so. */
    public WorkerLost abandon(String why) {
        endProcess();
        generation++;
        classes.workerLost();
        inbox.keepOnlyLateFailures();
        return new WorkerLost(why);
    }

    /** Called often, from another thread. */
    public void tick() {
        WorkerHandle running = process;
        WorkerClient open = twin;
        if (open != null) {
            open.tick();
        }
        if (running != null) {
            running.drainNativeOutput();
        }
    }

    @Override
    public void close() {
        closed = true;
        closeTwin();
        endProcess();
    }

    private WorkerLost died(WorkerHandle dead) {
        dead.awaitExit();
        dead.drainNativeOutput();
        int status = dead.end();
        if (dead.couldNotStart()) {
            return abandon("The JVM that runs the code could not start. Check the options in LITMUS_JVM_OPTS, "
                    + "JAVA_TOOL_OPTIONS, JDK_JAVA_OPTIONS and _JAVA_OPTIONS.");
        }
        String cause = status == WorkerExit.OUT_OF_MEMORY ? "ran out of memory" : "ended with status " + status;
        return abandon("The JVM that runs the code " + cause + ", and was replaced.");
    }

    private synchronized void endProcess() {
        WorkerHandle running = process;
        process = null;
        if (running != null) {
            running.end();
            Optional.ofNullable(observer).ifPresent(debugger -> debugger.ended(this));
        }
    }

    private void received(Reply reply) {
        if (reply instanceof Reply.Printed printed) {
            output.print(new Event.Output(printed.isError(), printed.text()), printed.isBackground());
        } else if (reply instanceof Reply.Displayed shown) {
            output.display(new Event.Display(shown.id(), shown.data(), shown.isUpdate()), shown.isBackground());
        } else if (observer != null && reply instanceof Reply.FromDebugger debug) {
            requireNonNull(observer).received(this, debug.reply());
        } else {
            inbox.add(reply);
        }
    }
}
