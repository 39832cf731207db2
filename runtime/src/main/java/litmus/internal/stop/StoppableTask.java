package litmus.internal.stop;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** A piece of the user's code that is running, with the threads it starts. */
public final class StoppableTask {
    private static final InheritableThreadLocal<@Nullable StoppableTask> CURRENT = new InheritableThreadLocal<>();
    private static final Duration GRACE = Duration.ofSeconds(2);
    private static final Duration GRACE_FOR_OTHER_THREADS = Duration.ofMillis(200);
    private static final long POLL_MILLIS = 5;

    private final CountDownLatch ended = new CountDownLatch(1);
    private final Set<Thread> olderThreads = new HashSet<>();
    private final @Nullable StoppableTask parent;
    private volatile @Nullable Thread main;
    private volatile @Nullable ThreadGroup group;
    private volatile boolean stopped;

    public StoppableTask() {
        this(null);
    }

    /** A task that is also stopped when {@code parent} is. */
    public StoppableTask(@Nullable StoppableTask parent) {
        this.parent = parent;
    }

    /** A task within the one that the calling thread is running, if it is. */
    public static StoppableTask withinCurrent() {
        return new StoppableTask(CURRENT.get());
    }

    /** Runs {@code code} on the calling thread. The threads that join its group meanwhile count as started by it. */
    public void run(Runnable code) {
        Thread thread = Thread.currentThread();
        olderThreads.addAll(threadsOf(thread.getThreadGroup()));
        group = thread.getThreadGroup();
        main = thread;
        StoppableTask outer = CURRENT.get();
        CURRENT.set(this);
        try {
            code.run();
        } finally {
            CURRENT.set(outer);
            synchronized (this) {
                ended.countDown();
                Thread.interrupted();
            }
        }
    }

    /** Waits for the end, for ever if {@code limit} is zero, and says whether it came. */
    public boolean await(Duration limit) throws InterruptedException {
        return ended.await(limit.isZero() ? Long.MAX_VALUE : limit.toMillis(), TimeUnit.MILLISECONDS);
    }

    /** Where the code is now. */
    public StackTraceElement[] stack() {
        Thread thread = main;
        return thread == null ? new StackTraceElement[0] : thread.getStackTrace();
    }

    /** The live threads that it started. */
    public List<Thread> startedThreads() {
        List<Thread> threads = threadsOf(group);
        threads.removeAll(olderThreads);
        return threads;
    }

    /** Stops the code and its threads. False if it runs on, as it may inside a library. */
    public boolean stop() throws InterruptedException {
        stopped = true;
        StopPoint.arm();
        try {
            if (!interruptUntil(this::hasEnded, GRACE)) {
                forceStop();
            }
            interruptUntil(() -> hasEnded() && startedThreads().isEmpty(), GRACE_FOR_OTHER_THREADS);
            return hasEnded();
        } finally {
            StopPoint.disarm();
        }
    }

    /** Interrupts the code's own thread, unless the code has ended. */
    public synchronized void interrupt() {
        Thread thread = main;
        if (thread != null && !hasEnded()) {
            thread.interrupt();
        }
    }

    private boolean hasEnded() {
        return ended.getCount() == 0;
    }

    private boolean interruptUntil(BooleanSupplier done, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        do {
            interrupt();
            startedThreads().forEach(Thread::interrupt);
            Thread.sleep(POLL_MILLIS);
        } while (!done.getAsBoolean() && System.nanoTime() - deadline < 0);
        return done.getAsBoolean();
    }

    /**
     * Uses {@code Thread.stop}, which works up to JDK 19. It can end a loop inside a library, so the worker need not be
     * restarted and the session keeps its values.
     */
    @SuppressWarnings({"deprecation", "removal"})
    private synchronized void forceStop() {
        Thread thread = main;
        if (thread != null && !hasEnded() && Runtime.version().feature() < 20) {
            thread.stop();
        }
    }

    /** Whether the calling thread's code is being stopped. */
    public static boolean isThisThreadStopped() {
        StoppableTask task = CURRENT.get();
        return task != null && task.stopped;
    }

    /** Called through {@link StopPoint} while something is being stopped. */
    static void throwIfStopped() {
        StoppableTask task = CURRENT.get();
        Thread thread = Thread.currentThread();
        // A pool's thread may have been started before the task that it now works for.
        boolean pooled =
                thread instanceof ForkJoinWorkerThread || thread.getName().startsWith("pool-");
        if (task == null
                ? pooled
                : task.stopped || (task.parent != null && task.parent.stopped) || (pooled && task.hasEnded())) {
            throw new ControlSignal("stopped");
        }
    }

    /** Every live thread of the JVM, but for virtual ones. */
    public static List<Thread> platformThreads() {
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        return threadsOf(root);
    }

    public static List<Thread> threadsOf(@Nullable ThreadGroup group) {
        if (group == null) {
            return new ArrayList<>();
        }
        Thread[] threads = new Thread[group.activeCount() * 2 + 4];
        return new ArrayList<>(Arrays.asList(threads).subList(0, group.enumerate(threads)));
    }
}
