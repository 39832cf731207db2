package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import litmus.internal.debug.DebugRequest;
import litmus.internal.link.JdkPatches;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.StudentScreen;
import litmus.internal.link.UserCode;
import litmus.internal.stop.PausableClock;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.worker.WorkerExit;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.session.CellError;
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

    private static final long POLL_MILLIS = 20;

    private final SessionOptions options;
    private final WorkerSupply workers;
    private final OutputLimiter output;
    private final Cancellation cancellation;
    private final BlockingQueue<Reply> inbox = new LinkedBlockingQueue<>();
    private final Map<Integer, Reply> answers = new HashMap<>();
    private final List<Reply.LateFailure> lateFailures = new ArrayList<>();
    private final List<String> classPath = new ArrayList<>();
    private final Map<String, Map<String, byte[]>> lastingClasses = new HashMap<>();
    /** Those of statements and tests, which a twin needs, and a new worker does not. */
    private final Map<String, LinkedClasses> passingClasses = new HashMap<>();

    private final Map<String, Request.Binding> bindings = new HashMap<>();
    private final Map<String, Request.DeclareType> types = new HashMap<>();
    private final Set<String> typeNamesEverUsed = new HashSet<>();
    private final Map<String, Location> sources = new HashMap<>();
    private final ClassReuseCache reuseCache = new ClassReuseCache();
    private final ClassPasses passes = new ClassPasses(this::sendIfTrusted);
    private Function<Reply.TestsWanted, Request.TestsRan> testRunner = wanted -> new Request.TestsRan(List.of(), "");
    private @Nullable Function<String, Request.CodeRead> codeReader;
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
    private Request.SetResources resources = new Request.SetResources(Map.of());
    /** Null when the worker must be asked again. */
    private @Nullable Set<String> misnamedTypes = Set.of();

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
        testRunner = runner;
    }

    /** Sets what answers {@code CHECK_CODE}. */
    public void onCodeWanted(Function<String, Request.CodeRead> reader) {
        codeReader = reader;
    }

    /** Makes the session a graded one. Call this before any code is defined. */
    public void isolate(Isolation graded) {
        send(graded.start(this));
        isolation = Optional.of(graded);
    }

    public Optional<Isolation> isolation() {
        return isolation;
    }

    /** The classes of a declaration of these names, as they may be sent. Statements and tests declare no name. */
    public LinkedClasses screen(LinkedClasses linked, Collection<String> names) {
        return isolation.map(graded -> graded.screen(linked, names)).orElse(linked);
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

    private synchronized WorkerHandle start() {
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
            passingClasses.clear();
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
        types.values().forEach(worker::send);
        if (!resources.byPath().isEmpty()) {
            worker.send(resources);
        }
        Map<String, byte[]> classes = new HashMap<>();
        Map<String, Location> places = new HashMap<>(sources);
        lastingClasses.values().forEach(classes::putAll);
        passingClasses.forEach((name, unit) -> {
            classes.putAll(unit.classes());
            places.put(name, unit.source());
        });
        worker.send(new Request.Define(classes, List.copyOf(bindings.values())));
        worker.send(new Request.MapSources(places));
    }

    /**
     * A second worker with the same classes and none of the values, for code that may wreck its JVM. It shows no output, and
     * follows what is defined here until {@link #closeTwin}.
     */
    public WorkerClient openTwin() {
        WorkerClient opened = new WorkerClient(options, classPath(), new OutputLimiter(event -> {}), cancellation);
        opened.original = this;
        opened.codeReader = codeReader;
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
        reuseCache.forgetAll();
    }

    /** The entries from which the worker has loaded a class. */
    public Set<Path> usedClassPath() {
        return askForLines(Request.ListUsedLibraries::new).stream()
                .map(Path::of)
                .collect(toSet());
    }

    /** Replaces the files that annotation processors have written, in this worker and in any that replaces it. */
    public void setResources(Map<String, byte[]> byPath) {
        resources = new Request.SetResources(byPath);
        send(resources);
    }

    /** The user's own entries. */
    public List<Path> classPath() {
        return classPath.stream().map(Path::of).toList();
    }

    public ClassPasses passes() {
        return passes;
    }

    /** Offers classes to the passes. Call it before they are defined. */
    public UserCode noteOrigin(LinkedClasses linked, Location source) {
        UserCode code = linked.origin().at(source);
        start();
        passes.add(code);
        return code;
    }

    public ClassReuseCache reuseCache() {
        return reuseCache;
    }

    /**
     * Gives the classes of the cell's last run if they are the same. Use it only for classes that no other refers to.
     */
    public LinkedClasses reuseOr(LinkedClasses fresh) {
        return reuseCache.earlierOr(fresh);
    }

    /** Defines a unit's classes in this worker, and returns the name that it has there. */
    public String define(LinkedClasses unit) {
        LinkedClasses chosen = reuseOr(screen(unit, List.of()));
        noteOrigin(chosen, unit.source());
        send(new Request.MapSources(Map.of(chosen.name(), unit.source())));
        send(new Request.Define(chosen.classes(), List.of()));
        passingClasses.put(chosen.name(), chosen);
        return chosen.name();
    }

    /** Defines classes in this worker and in any that replaces it, until other classes take their {@code slot}. */
    public void definePermanently(String slot, Map<String, byte[]> classes, List<Request.Binding> methods) {
        send(new Request.Define(classes, methods));
        lastingClasses.put(slot, classes);
        methods.forEach(method -> bindings.put(method.name() + method.descriptor(), method));
    }

    /** Gives a type its name, in this worker and in any that replaces it. */
    public void declareType(Request.DeclareType type) {
        send(type);
        types.put(type.name(), type);
        if (!typeNamesEverUsed.add(type.name())) {
            misnamedTypes = null;
        }
    }

    public void dropType(String name) {
        send(new Request.DropType(name));
        types.remove(name);
    }

    /** The types whose names, in the user's session, lead to another class than they would in a fresh run. */
    public Set<String> misnamedTypes() {
        if (misnamedTypes == null) {
            misnamedTypes = Set.copyOf(askForLines(Request.ListMisnamedTypes::new));
        }
        return misnamedTypes;
    }

    public List<String> askForLines(IntFunction<Request> request) {
        return call(request).value().getOrDefault("text/plain", "").lines().toList();
    }

    /** Effects are guarded only from the first call on, as patching takes time. */
    public void guardEffects() {
        if (guardedGeneration != generation) {
            guardedGeneration = generation;
            send(new Request.PatchJdk(
                    JdkPatches.forEffects(isolation.map(Isolation::patches).orElse(Map.of()))));
        }
    }

    /** Makes the worker's throw-away copy. */
    public void openCopy(boolean ownLibraries, boolean ownSettings) {
        guardEffects();
        send(new Request.OpenCopy(ownLibraries, ownSettings));
        if (!classPath.isEmpty()) {
            // A library may remember a class of the copy by its name.
            misnamedTypes = null;
        }
    }

    /** Has traces name this cell or file for the classes of a wrapper, in this worker and in any that replaces it. */
    public void mapSource(String wrapper, Location source) {
        send(new Request.MapSources(Map.of(wrapper, source)));
        sources.put(wrapper, source);
    }

    public void send(Request request) {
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
        WorkerHandle running = process;
        if (running == null || isolation.isPresent()) {
            return false;
        }
        running.send(request);
        return true;
    }

    /** A new id for a request that will be answered. */
    public int newId() {
        return ++lastId;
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
            for (int id : answers.keySet()) {
                if (ids.contains(id)) {
                    running.drainNativeOutput();
                    return requireNonNull(answers.remove(id));
                }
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
            Reply reply = poll();
            if (reply != null) {
                serve(reply);
            } else if (wasGone) {
                throw died(running);
            } else {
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
        for (Iterator<Reply> waiting = inbox.iterator(); waiting.hasNext(); ) {
            if (waiting.next() instanceof Reply.LateFailure failure) {
                lateFailures.add(failure);
                waiting.remove();
            }
        }
        List<Reply.LateFailure> taken = List.copyOf(lateFailures);
        lateFailures.clear();
        return taken;
    }

    /** Ends a worker that cannot go on, and returns the exception that says so. */
    public WorkerLost abandon(String why) {
        endProcess();
        generation++;
        misnamedTypes = Set.of();
        answers.clear();
        inbox.removeIf(reply -> !(reply instanceof Reply.LateFailure));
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

    private @Nullable Reply poll() {
        try {
            return inbox.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            cancellation.cancel(CellError.Kind.INTERRUPTED);
            return null;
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

    private void serve(Reply reply) {
        if (reply instanceof Reply.Done done) {
            answers.put(done.id(), done);
        } else if (reply instanceof Reply.SnapshotTaken taken) {
            answers.put(taken.id(), taken);
        } else if (reply instanceof Reply.Tested tested) {
            answers.put(tested.id(), tested);
        } else if (reply instanceof Reply.Traced traced) {
            answers.put(traced.id(), traced);
        } else if (reply instanceof Reply.ProjectTestsFound found) {
            answers.put(found.id(), found);
        } else if (reply instanceof Reply.ProjectTestsRan ran) {
            answers.put(ran.id(), ran);
        } else if (reply instanceof Reply.TrialEnded ended) {
            answers.put(ended.id(), ended);
        } else if (reply instanceof Reply.LateFailure failure) {
            lateFailures.add(failure);
        } else if (reply instanceof Reply.TestsWanted wanted) {
            send(testRunner.apply(wanted));
        } else if (reply instanceof Reply.CodeWanted wanted) {
            send(requireNonNull(codeReader).apply(wanted.name()));
        } else if (reply instanceof Reply.InputWanted wanted) {
            Optional<String> line =
                    cancellation.withTimeoutPaused(() -> output.readLine(wanted.prompt(), cancellation::isCancelled));
            if (!cancellation.isCancelled()) {
                send(new Request.InputLine(line));
            }
        }
    }
}
