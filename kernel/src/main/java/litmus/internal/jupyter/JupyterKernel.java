package litmus.internal.jupyter;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.session.SessionOptions;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** {@code litmus kernel FILE}: serves one session to Jupyter until it is shut down. */
public final class JupyterKernel {
    private static final int USAGE_ERROR = 2;
    private static final long PARENT_POLL_MILLIS = 500;
    // ZeroMQ sends from a thread of its own, which needs a moment for the last reply.
    private static final long FLUSH_MILLIS = 100;

    private final Lock sessionTurn = new ReentrantLock(true);
    private final NotebookFrontend frontend = new NotebookFrontend(this::runBetweenRequests);
    private final KernelSession session;
    private final CountDownLatch ended = new CountDownLatch(1);
    private @Nullable DebugAdapter debugAdapter;

    JupyterKernel() {
        session = new KernelSession(() -> Sessions.open(SessionOptions.builder(), frontend));
    }

    /** Returns the exit status. */
    public static int run(Path connectionFile) throws InterruptedException {
        JupyterKernel kernel = new JupyterKernel();
        Runtime.getRuntime().addShutdownHook(new Thread(kernel::closeSession));
        try {
            kernel.serve(KernelSockets.bind(Files.readString(connectionFile)));
        } catch (IOException e) {
            KernelLog.warn(
                    connectionFile + ": " + (e instanceof NoSuchFileException ? "no such file" : e.getMessage()));
            return USAGE_ERROR;
        }
        Signals.register("INT", kernel.session::interrupt);
        kernel.awaitEnd();
        return 0;
    }

    void serve(KernelSockets connection) {
        ChannelLoop.Handler info = request -> KernelInfo.answer();
        ChannelLoop.Handler shutdown = request -> Map.of("status", "ok", "restart", request.flag("restart", false));
        ChannelLoop.Handler interrupt = request -> {
            session.interrupt();
            return Map.of("status", "ok");
        };
        RequestQueue shellRequests = new RequestQueue(connection.shell());
        History history = new History();
        EditorRequests editing = new EditorRequests(session);
        PageComm page = new PageComm(connection.iopub(), shellRequests, session, frontend);
        frontend.onTablesChanged(page::publishUnasked);
        ExecuteRequests executions = new ExecuteRequests(connection, shellRequests, session, frontend, history, page);
        ChannelLoop.Handler onComm = request -> session.interruptibly(() -> page.receive(request));
        Map<String, ChannelLoop.Handler> shell = Map.ofEntries(
                Map.entry("kernel_info_request", info),
                Map.entry("execute_request", request -> session.interruptibly(() -> executions.execute(request))),
                Map.entry("complete_request", editing::complete),
                Map.entry("inspect_request", editing::inspect),
                Map.entry("is_complete_request", editing::isComplete),
                Map.entry("history_request", history::answer),
                Map.entry("comm_info_request", page::describe),
                Map.entry("comm_open", onComm),
                Map.entry("comm_msg", onComm),
                Map.entry("comm_close", onComm),
                Map.entry("shutdown_request", shutdown));
        ChannelLoop.SlowHandler debug = request -> debugAdapter(connection).answer(request);
        Map<String, ChannelLoop.Handler> control = Map.of(
                "kernel_info_request",
                info,
                "interrupt_request",
                interrupt,
                "debug_request",
                debug,
                "shutdown_request",
                shutdown);
        RequestQueue controlRequests = new RequestQueue(connection.control());
        startThread(
                "shell",
                new ChannelLoop(
                        connection.shell(), shellRequests, connection.iopub(), shell, sessionTurn, ended::countDown));
        startThread(
                "control",
                new ChannelLoop(
                        connection.control(),
                        controlRequests,
                        connection.iopub(),
                        control,
                        new ReentrantLock(),
                        ended::countDown));
        startThread("heartbeat", () -> echo(connection.heartbeat()));
    }

    void closeSession() {
        session.ifOpen().ifPresent(Session::close);
    }

    static void startThread(String name, Runnable work) {
        newThread(name, work).start();
    }

    static Thread newThread(String name, Runnable work) {
        Thread thread = new Thread(work, "litmus-" + name);
        thread.setDaemon(true);
        return thread;
    }

    private DebugAdapter debugAdapter(KernelSockets connection) {
        if (debugAdapter == null) {
            debugAdapter = new DebugAdapter(session, connection.iopub());
        }
        return debugAdapter;
    }

    private void runBetweenRequests(Runnable work) {
        sessionTurn.lock();
        try {
            var unused = session.interruptibly(() -> frontend.withoutProgress(() -> {
                work.run();
                return true;
            }));
        } finally {
            sessionTurn.unlock();
        }
    }

    private static void echo(Channel heartbeat) {
        while (true) {
            heartbeat.send(heartbeat.frames(Channel.FOREVER).get(0));
        }
    }

    private void awaitEnd() throws InterruptedException {
        // Jupyter sets this unless the kernel is meant to outlive it.
        String jupyter = System.getenv("JPY_PARENT_PID");
        if (jupyter == null) {
            ended.await();
        } else {
            Optional<ProcessHandle> parent = ProcessHandle.current().parent();
            boolean isOrphan = parent.isPresent() && parent.get().pid() == 1 && !jupyter.equals("1");
            while (!isOrphan && !ended.await(PARENT_POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                isOrphan = !ProcessHandle.current().parent().equals(parent);
            }
        }
        Thread.sleep(FLUSH_MILLIS);
    }
}
