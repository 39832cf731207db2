package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.stop.StopPoint;
import org.jspecify.annotations.Nullable;

/** One run of some tests against one mutant, or against none. It leaves the JVM as it found it, or says that it cannot. */
final class MutantTrial {
    private static final long SETTLE_NANOS = TimeUnit.MILLISECONDS.toNanos(300);
    /** Threads of pools that nobody shut down only wait, and are harmless until there are many. */
    private static final int MAX_THREADS = 500;

    /** What libraries have registered with the JDK keeps the classes of old trials in memory. */
    private static final int MAX_TRIALS = 500;

    private static int trials;
    private static @Nullable AllocationWatch allocation;
    private static volatile @Nullable MutantTrial current;

    private final JvmSettings settings = JvmSettings.current();
    private final Set<Thread> olderThreads = new HashSet<>(ContextLoaders.allThreads());
    private final AllocationWatch watch;
    private final Map<String, BitSet> reached = new HashMap<>();
    private long mostSteps;

    private MutantTrial(AllocationWatch watch) {
        this.watch = watch;
    }

    static void serve(Request.ForMutants request, Outbox outbox) {
        if (request instanceof Request.BeginTrial begin) {
            allocation = allocation == null ? new AllocationWatch() : allocation;
            current = new MutantTrial(allocation);
            EffectGuard.forbidForMutant(true);
            MutantSwitch.begin(begin.mutant(), begin.count(), begin.stepLimit());
            allocation.begin(begin.byteLimit());
        } else if (request instanceof Request.EndTrial end) {
            outbox.post(requireNonNull(current).end(end.id()));
        }
    }

    /** Gives the test that is about to start its own allowance of steps and memory. */
    static void nextTest() {
        MutantTrial trial = current;
        if (trial != null) {
            trial.mostSteps = Math.max(trial.mostSteps, MutantSwitch.takeSteps());
            trial.watch.nextTest();
        }
    }

    /** Notes what has been reached since the last call as this test's. An empty name stands for all the tests of the trial. */
    static void noteReachOf(String test) {
        MutantTrial trial = current;
        if (trial != null) {
            synchronized (trial) {
                trial.reached.computeIfAbsent(test, key -> new BitSet()).or(MutantSwitch.takeReached());
            }
        }
    }

    private synchronized Reply.TrialEnded end(int id) {
        nextTest();
        noteReachOf("");
        current = null;
        long bytes = watch.end();
        MutantSwitch.end();
        boolean isClean = endThreads();
        if (isClean) {
            StopPoint.stopAllCode(false);
            EffectGuard.forbidForMutant(false);
            settings.swapIn();
        }
        Map<String, byte[]> byTest = new HashMap<>();
        reached.forEach((test, numbers) -> byTest.put(test, numbers.toByteArray()));
        return new Reply.TrialEnded(id, byTest, mostSteps, bytes, MutantSwitch.overrun(), isClean);
    }

    /** False if a thread that the tests started may still do something. */
    private boolean endThreads() {
        long start = System.nanoTime();
        for (List<Thread> busy = busyThreads();
                !busy.isEmpty() || !ForkJoinPool.commonPool().isQuiescent();
                busy = busyThreads()) {
            long waited = System.nanoTime() - start;
            if (waited > SETTLE_NANOS) {
                return false;
            } else if (waited > SETTLE_NANOS / 100) {
                // By now a test's own thread, which has only just given its result, is gone.
                StopPoint.stopAllCode(true);
                busy.forEach(Thread::interrupt);
            }
            LockSupport.parkNanos(100_000);
        }
        return olderThreads.size() < MAX_THREADS && ++trials < MAX_TRIALS;
    }

    /** Litmus's own threads are in the JVM's first groups, and those of tests and set-up in groups below them. */
    private List<Thread> busyThreads() {
        ThreadGroup own = Thread.currentThread().getThreadGroup();
        return ContextLoaders.allThreads().stream()
                .filter(thread -> {
                    ThreadGroup group = thread.getThreadGroup();
                    return group != null && !group.parentOf(own) && !olderThreads.contains(thread);
                })
                .filter(thread -> !(thread instanceof ForkJoinWorkerThread))
                .filter(thread -> !isIdle(thread))
                .toList();
    }

    /** A thread that sleeps will go on by itself, unless it is the one that waits to print values. */
    private static boolean isIdle(Thread thread) {
        return thread.getState() == Thread.State.WAITING
                || (thread.getState() == Thread.State.TIMED_WAITING
                        && thread.getName().startsWith("litmus-"));
    }
}
