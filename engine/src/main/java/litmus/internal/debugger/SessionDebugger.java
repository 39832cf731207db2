package litmus.internal.debugger;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import litmus.internal.build.ProjectGraph;
import litmus.internal.debug.DebugReply;
import litmus.internal.debug.DebugRequest;
import litmus.internal.link.StepProbes;
import litmus.internal.session.DebugSession;
import litmus.internal.source.SourceTexts;
import litmus.internal.stop.PausableClock;
import litmus.internal.workerclient.ClassPasses;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerObserver;
import org.jspecify.annotations.Nullable;

/** Keeps the settings of the workers' debuggers in step with the session, and passes messages between them and the front end. */
public final class SessionDebugger implements DebugSession, WorkerObserver {
    /** Longer than code may be evaluated. */
    private static final long ANSWER_SECONDS = 60;

    private static final long FIRST_LOOK_SECONDS = 2;

    private final Client client;
    private final DebugSources sources;
    private final SessionTasks tasks;
    private final PausableClock clock;
    private final Runnable onChangedState;
    private final Map<String, List<LineBreak>> breakpoints = new HashMap<>();
    /** What each running worker was last sent. */
    private final Map<WorkerClient, DebugRequest.Configure> configured = new HashMap<>();

    private final Map<Integer, CompletableFuture<DebugReply.Answer>> questions = new ConcurrentHashMap<>();
    private DebuggedSession session;
    private ClassPasses.InForce probes;
    private FrameCompiler compiler;
    private List<DebugRequest.StopFilter> filters = List.of();
    private Map<String, String> variables = Map.of();
    private @Nullable ProjectGraph project;
    private @Nullable Stop stop;
    private int lastId;
    private boolean hasEnded;

    private record Stop(WorkerClient worker, DebugReply.Stopped stopped) {}

    /** {@code onChangedState} hears, on any thread, that evaluated code has changed a value in the user's session. */
    public SessionDebugger(
            DebuggedSession session,
            SourceTexts texts,
            Optional<Executor> whenIdle,
            Client client,
            Runnable onChangedState) {
        this.onChangedState = onChangedState;
        this.client = client;
        this.sources = new DebugSources(texts, client::pathOfCell);
        this.tasks = new SessionTasks(whenIdle);
        this.clock = session.worker().clock();
        this.session = session;
        this.probes = session.worker().passes().inSession(StepProbes.PASS);
        this.compiler = new FrameCompiler(session.compiler(), session.definitions());
    }

    /** Returns once the session's variables can be listed, unless the session is busy with other work than the user's code. */
    public void start() {
        session.worker().observe(this);
        tasks.submit(() -> beforeRun(session.worker()))
                .completeOnTimeout(null, FIRST_LOOK_SECONDS, TimeUnit.SECONDS)
                .join();
    }

    /** For a session that has been reset. */
    public synchronized void follow(DebuggedSession fresh) {
        if (!hasEnded) {
            compiler.close();
            session = fresh;
            probes = fresh.worker().passes().inSession(StepProbes.PASS);
            compiler = new FrameCompiler(fresh.compiler(), fresh.definitions());
            fresh.worker().observe(this);
        }
    }

    /** Call this on the session's thread, also for the cell in which the debugger was turned off. */
    public synchronized void endCell() {
        beforeRun(session.worker());
        configured.keySet().forEach(worker -> worker.debug(new DebugRequest.EndCell()));
        compiler.close();
        if (hasEnded) {
            configured.clear();
        }
    }

    @Override
    public synchronized void setBreakpoints(String path, List<LineBreak> lines) {
        breakpoints.compute(path, (key, old) -> lines.isEmpty() ? null : lines);
        List.copyOf(configured.keySet()).forEach(this::configure);
    }

    @Override
    public synchronized void setFilters(List<DebugRequest.StopFilter> chosen) {
        filters = chosen;
        List.copyOf(configured.keySet()).forEach(this::configure);
    }

    @Override
    public synchronized Optional<DebugReply.Stopped> stop() {
        return Optional.ofNullable(stop).map(Stop::stopped);
    }

    @Override
    public synchronized void pause() {
        if (stop == null) {
            configured.keySet().forEach(worker -> worker.debug(new DebugRequest.Pause()));
        }
    }

    @Override
    public synchronized void resume(DebugRequest.Motion motion) {
        if (stop != null) {
            stop.worker().debug(new DebugRequest.Resume(motion));
        }
    }

    @Override
    public DebugReply.Answer variables(int reference) {
        return ask(id -> new DebugRequest.ListVariables(id, reference));
    }

    @Override
    public DebugReply.Answer evaluate(int frame, String code) {
        return ask(id -> new DebugRequest.Evaluate(id, frame, code));
    }

    @Override
    public DebugReply.Answer render(int frame, String name) {
        return ask(id -> new DebugRequest.Render(id, frame, name));
    }

    @Override
    public Optional<String> text(String path) {
        return sources.text(path);
    }

    @Override
    public List<String> files() {
        return sources.files();
    }

    @Override
    public synchronized void end() {
        hasEnded = true;
        configured.keySet().forEach(worker -> worker.debug(new DebugRequest.Detach()));
        probes.close();
        leaveStop();
    }

    @Override
    public synchronized void beforeRun(WorkerClient worker) {
        if (hasEnded) {
            return;
        }
        variables = new LinkedHashMap<>();
        session.definitions().variables().held().forEach(each -> variables.put(each.name(), each.owner()));
        ProjectGraph graph = session.project().get();
        if (!graph.equals(project)) {
            project = graph;
            sources.setProject(graph.sources());
        }
        configure(worker);
    }

    @Override
    public void whileWaiting() {
        tasks.runWaiting();
    }

    @Override
    public void received(WorkerClient worker, DebugReply reply) {
        if (reply instanceof DebugReply.Answer answer) {
            Optional.ofNullable(questions.get(answer.id())).ifPresent(asked -> asked.complete(answer));
        } else if (reply instanceof DebugReply.CompileWanted wanted) {
            var unused = tasks.submit(() -> worker.debug(compile(wanted)));
        } else if (reply instanceof DebugReply.StateChanged) {
            onChangedState.run();
        } else if (reply instanceof DebugReply.Stopped stopped) {
            enterStop(worker, stopped);
        } else {
            leaveStopOf(worker);
        }
    }

    @Override
    public synchronized void ended(WorkerClient worker) {
        configured.remove(worker);
        leaveStopOf(worker);
        questions.forEach((id, asked) -> asked.complete(DebugReply.Answer.of(id, List.of())));
    }

    private DebugRequest.Compiled compile(DebugReply.CompileWanted wanted) {
        try {
            return compiler.compile(wanted.scope(), wanted.code());
        } catch (RuntimeException | LinkageError | AssertionError | VirtualMachineError e) {
            // The stopped thread must get an answer, and the cell that is running is not to blame.
            compiler.close();
            return DebugRequest.Compiled.failed("Litmus could not compile this: " + e);
        }
    }

    private void configure(WorkerClient worker) {
        DebugRequest.Configure settings = new DebugRequest.Configure(
                breakpoints.entrySet().stream()
                        .flatMap(each -> sources.resolve(each.getKey(), each.getValue()))
                        .toList(),
                filters,
                variables);
        if (!hasEnded && !settings.equals(configured.get(worker)) && worker.debug(settings)) {
            configured.put(worker, settings);
        }
    }

    private synchronized void enterStop(WorkerClient worker, DebugReply.Stopped stopped) {
        if (stop != null) {
            // Another JVM has a stopped thread already, and the front end shows only one.
            worker.debug(new DebugRequest.Resume(DebugRequest.Motion.CONTINUE));
        } else if (!hasEnded && configured.containsKey(worker)) {
            List<DebugReply.Frame> frames = stopped.frames().stream()
                    .map(frame -> new DebugReply.Frame(
                            frame.id(), frame.name(), sources.pathOf(frame.source()), frame.line(), frame.globals()))
                    .toList();
            stop = new Stop(
                    worker, new DebugReply.Stopped(stopped.reason(), stopped.description(), stopped.thread(), frames));
            clock.pause();
            client.stopped(stop.stopped());
        }
    }

    private synchronized void leaveStopOf(WorkerClient worker) {
        if (stop != null && stop.worker().equals(worker)) {
            leaveStop();
        }
    }

    private void leaveStop() {
        if (stop != null) {
            stop = null;
            clock.resume();
            client.continued();
        }
    }

    private DebugReply.Answer ask(IntFunction<DebugRequest.Question> question) {
        CompletableFuture<DebugReply.Answer> answer = new CompletableFuture<>();
        int id;
        synchronized (this) {
            id = ++lastId;
            WorkerClient worker = stop == null ? session.worker() : stop.worker();
            if (hasEnded || !configured.containsKey(worker)) {
                return DebugReply.Answer.of(id, List.of());
            }
            questions.put(id, answer);
            worker.debug(question.apply(id));
        }
        try {
            return answer.completeOnTimeout(
                            DebugReply.Answer.failed(id, "The code does not answer. Interrupt the kernel to stop it."),
                            ANSWER_SECONDS,
                            TimeUnit.SECONDS)
                    .join();
        } finally {
            questions.remove(id);
        }
    }
}
