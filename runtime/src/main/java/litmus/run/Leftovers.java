package litmus.run;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.function.BooleanSupplier;
import litmus.stop.Activity;
import litmus.value.Traces;

/** The threads that tests started and did not join, any of which may be about to fail. */
public final class Leftovers {
    private static final Duration AFTER_A_TEST = Duration.ofMillis(500);
    private static final Duration AFTER_ALL_TESTS = Duration.ofSeconds(5);
    private static final Set<Activity> AT_WORK = ConcurrentHashMap.newKeySet();

    private Leftovers() {}

    /** For when the JVM is about to end, which would cut them off. Each thread is waited for once. */
    public static void awaitAll() throws InterruptedException {
        await(
                () -> AT_WORK.stream().anyMatch(Leftovers::isAtWork)
                        || !ForkJoinPool.commonPool().isQuiescent(),
                AFTER_ALL_TESTS);
        AT_WORK.clear();
    }

    static void awaitThoseOf(Activity test, Thread main) throws InterruptedException {
        if (test.startedThreads().stream().allMatch(main::equals)) {
            return;
        }
        await(() -> isAtWork(test), AFTER_A_TEST);
        if (isAtWork(test)) {
            AT_WORK.removeIf(earlier -> earlier.startedThreads().isEmpty());
            AT_WORK.add(test);
        }
    }

    private static void await(BooleanSupplier isBusy, Duration limit) throws InterruptedException {
        long deadline = System.nanoTime() + limit.toNanos();
        while (isBusy.getAsBoolean() && System.nanoTime() - deadline < 0) {
            Thread.sleep(2);
        }
    }

    private static boolean isAtWork(Activity test) {
        return !test.startedThreads().stream().allMatch(Leftovers::isIdle);
    }

    /** One that waits for work, as in a pool or a server, will not fail. */
    private static boolean isIdle(Thread thread) {
        Thread.State state = thread.getState();
        if (state == Thread.State.WAITING || state == Thread.State.TERMINATED) {
            return true;
        }
        List<StackTraceElement> stack = List.of(thread.getStackTrace());
        if (stack.isEmpty() || stack.stream().anyMatch(Leftovers::leadsToUsersCode)) {
            return false;
        }
        StackTraceElement top = stack.get(0);
        return state == Thread.State.TIMED_WAITING
                || (top.isNativeMethod() && top.getClassName().startsWith("sun.nio.ch."));
    }

    /** A scheduler without a task waits without a time limit, and so is not asked about. */
    private static boolean leadsToUsersCode(StackTraceElement frame) {
        String owner = frame.getClassName();
        return Traces.isUsers(owner) || owner.equals("java.util.TimerThread") || owner.endsWith("$DelayedWorkQueue");
    }
}
