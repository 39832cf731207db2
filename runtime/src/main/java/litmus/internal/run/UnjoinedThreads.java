package litmus.internal.run;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import litmus.internal.stop.PausableClock;
import litmus.internal.stop.StoppableTask;
import litmus.internal.value.Traces;

/** The threads that tests started and did not join, any of which may be about to fail. */
public final class UnjoinedThreads {
    private static final Duration AFTER_A_TEST = Duration.ofMillis(500);
    private static final Duration AFTER_ALL_TESTS = Duration.ofSeconds(5);
    /** A pool's thread that has just been given a task looks idle until it has woken. */
    private static final int IDLE_POLLS_NEEDED = 6;

    private static final long POLL_MILLIS = 4;
    private static final Set<StoppableTask> TESTS = ConcurrentHashMap.newKeySet();

    private UnjoinedThreads() {}

    /** Gives the threads time to finish before the JVM ends. Each thread is waited for only once. */
    public static void awaitAll() throws InterruptedException {
        if (!TESTS.isEmpty() || !ForkJoinPool.commonPool().isQuiescent()) {
            await(UnjoinedThreads::areAllIdle, AFTER_ALL_TESTS);
            TESTS.clear();
        }
    }

    static void awaitThoseOf(StoppableTask test, Thread main) throws InterruptedException {
        if (test.startedThreads().stream().allMatch(main::equals)) {
            return;
        }
        // A daemon that sleeps is most often a background loop, which need not hold up every test.
        await(
                () -> test.startedThreads().stream()
                        .allMatch(thread -> (thread.isDaemon() && isSleeping(thread)) || isIdle(thread)),
                AFTER_A_TEST);
        TESTS.add(test);
        TESTS.removeIf(each -> each.startedThreads().isEmpty());
    }

    private static void await(BooleanSupplier isQuiet, Duration limit) throws InterruptedException {
        long deadline = PausableClock.OF_CODE.nanoTime() + limit.toNanos();
        for (int idlePolls = 0; idlePolls < IDLE_POLLS_NEEDED && PausableClock.OF_CODE.nanoTime() - deadline < 0; ) {
            Thread.sleep(POLL_MILLIS);
            idlePolls = isQuiet.getAsBoolean() ? idlePolls + 1 : 0;
        }
    }

    private static boolean areAllIdle() {
        return ForkJoinPool.commonPool().isQuiescent()
                && TESTS.stream()
                        .flatMap(test -> test.startedThreads().stream())
                        .allMatch(UnjoinedThreads::isIdle);
    }

    /** Whether the thread has ended or only waits for work, as in a pool or a server, and so is not about to fail. */
    private static boolean isIdle(Thread thread) {
        if (thread.getState() == Thread.State.WAITING || !thread.isAlive()) {
            return true;
        }
        List<StackTraceElement> stack = List.of(thread.getStackTrace());
        if (stack.isEmpty() || stack.stream().anyMatch(frame -> leadsToUsersCode(frame.getClassName(), thread))) {
            return false;
        }
        StackTraceElement top = stack.get(0);
        return isSleeping(thread) || (top.isNativeMethod() && top.getClassName().startsWith("sun.nio.ch."));
    }

    private static boolean isSleeping(Thread thread) {
        return thread.getState() == Thread.State.TIMED_WAITING;
    }

    /**
     * Whether a frame of this class means that the user's code is running or is scheduled to. Daemon timers with their
     * own names are the JDK's, and do not count.
     */
    private static boolean leadsToUsersCode(String className, Thread thread) {
        boolean isUsersTimer = className.equals("java.util.TimerThread")
                && (!thread.isDaemon() || thread.getName().startsWith("Timer-"));
        return isUsersTimer || className.endsWith("$DelayedWorkQueue") || Traces.isUsers(className);
    }
}
