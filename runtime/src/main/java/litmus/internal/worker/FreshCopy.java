package litmus.internal.worker;

import java.io.IOException;
import java.util.List;
import java.util.Timer;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.ForkJoinWorkerThread;
import litmus.internal.run.RunningTests;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/**
 * A throw-away copy of the session's classes, into which set-up is replayed and in which tests then run. Nothing that
 * happens in it reaches the user's variables. Set-up prints nothing here, and has no effect outside the session.
 */
@SuppressWarnings({"deprecation", "removal"}) // What replaces getId and setDaemon is newer than Java 17.
final class FreshCopy {
    /** Set in each thread that runs set-up, and so in the threads that the set-up starts. */
    private static final InheritableThreadLocal<@Nullable FreshCopy> SET_UP_OF = new InheritableThreadLocal<>();

    private static volatile @Nullable FreshCopy open;

    private final CellLoader original;
    private final CellLoader loader;
    private final PlainCodeRunner setUp;
    /** Thread ids only grow, so this tells the session's threads from those that start later. */
    private final long firstThreadId = new Thread(() -> {}).getId();

    private final JvmStreams sessionsStreams;
    /**
     * The settings that are not in force: the copy's while none of its code runs, and the session's while some does.
     */
    private @Nullable JvmSettings otherSettings;

    private int running;
    private volatile boolean isReplaying;
    private volatile String refused = "";

    /** With {@code settings}, the copy starts from those and keeps its own. Otherwise it shares the session's. */
    FreshCopy(
            CellLoader original,
            boolean reloadsLibraries,
            Substitutes substitutes,
            @Nullable JvmSettings settings,
            JvmStreams usualStreams,
            Outbox outbox)
            throws IOException {
        this.sessionsStreams = usualStreams.swapIn();
        this.original = original;
        this.loader = original.copy(reloadsLibraries, substitutes);
        ThreadGroup threads = new ThreadGroup("set-up");
        // Up to JDK 18, any other group is never collected.
        threads.setDaemon(true);
        this.setUp = new PlainCodeRunner(outbox, threads);
        this.otherSettings = settings;
        open = this;
    }

    /** The copy whose set-up the calling thread works for, if it does. */
    static @Nullable FreshCopy replayingOnThisThread() {
        FreshCopy own = SET_UP_OF.get();
        FreshCopy copy = open;
        Thread thread = Thread.currentThread();
        // Some libraries start threads that inherit nothing, and the common pool is older than any copy.
        if (copy != null && copy.isReplaying) {
            return own != null || thread instanceof ForkJoinWorkerThread || thread.getId() > copy.firstThreadId
                    ? copy
                    : null;
        }
        // A pool that the set-up made goes on to work for the tests.
        return own == null || thread instanceof ForkJoinWorkerThread || RunningTests.streamOwner() != null ? null : own;
    }

    /**
     * The runner that takes the calling thread's failures: the copy's during replayed set-up, and otherwise
     * {@code cells}.
     */
    static PlainCodeRunner setUpOr(PlainCodeRunner cells) {
        FreshCopy copy = replayingOnThisThread();
        return copy == null ? cells : copy.setUp;
    }

    /** Runs a statement or an initializer again, and answers as for any plain code. */
    void replay(int id, Request.EntryPoint entry) {
        setUp.submit(id, List.of(() -> run(entry, true)));
    }

    /** Gives a variable of the copy the value that it has in the session. */
    void copyVariable(int id, String owner, String name) {
        setUp.submit(
                id,
                List.of(() -> loader.variable(owner, name)
                        .set(null, original.variable(owner, name).get(null))));
    }

    /** A test that is {@code isSetUp} runs only for what it does to the state. */
    void run(Request.EntryPoint entry, boolean isSetUp) throws Throwable {
        Thread.currentThread().setContextClassLoader(loader.top());
        SET_UP_OF.set(isSetUp ? this : null);
        isReplaying = isSetUp;
        enter();
        try {
            loader.invoke(entry);
        } finally {
            isReplaying = false;
            leave();
        }
    }

    /** Notes that the set-up was about to do this, and returns the signal that ends it. */
    ControlSignal refuse(String effect) {
        refused = effect;
        ControlSignal signal = setUp.end(Reply.FaultCause.EFFECT, Failure.of("", effect, Traces.caller()));
        // The effect may be another thread's, for which the set-up would wait for ever.
        setUp.interrupt();
        return signal;
    }

    /** What the set-up was stopped from doing, or empty. The state of the copy is then of no use. */
    String refused() {
        return refused;
    }

    void stop() {
        setUp.stop();
    }

    /** Ends the threads that the set-up left, and gives the session its streams back. */
    void close() {
        open = null;
        setUp.close();
        loader.variableValues().forEach(this::shutDown);
        if (!loader.libraries().equals(original.libraries())) {
            SystemClassPath.retire(loader.libraries());
        }
        sessionsStreams.swapIn();
    }

    /**
     * Shuts down a pool or a timer, whose threads would survive an interrupt. One that the session also holds is shared
     * through a library, and is left running.
     */
    private void shutDown(Object value) {
        boolean hasThreads = value instanceof Timer
                || (value instanceof ExecutorService
                        && value.getClass().getName().startsWith("java."));
        if (hasThreads && original.variableValues().stream().noneMatch(value::equals)) {
            if (value instanceof ExecutorService pool) {
                pool.shutdownNow();
            } else {
                ((Timer) value).cancel();
            }
        }
    }

    private synchronized void enter() {
        if (running++ == 0) {
            swapSettings();
            loader.putInForce();
        }
    }

    private synchronized void leave() {
        if (--running == 0) {
            swapSettings();
            original.putInForce();
        }
    }

    private void swapSettings() {
        if (otherSettings != null) {
            otherSettings = otherSettings.swapIn();
        }
    }
}
