package litmus.internal.worker;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import litmus.internal.mutant.MutantSwitch;

/**
 * Stops a mutant that allocates without end, long before the heap is full. It first looks when a test has run for a few
 * milliseconds, so quick tests pay nothing.
 */
final class AllocationWatch {
    private static final long LOOK_NANOS = TimeUnit.MILLISECONDS.toNanos(5);
    /** Code that goes this far past its limit is inside a library, where only the end of the JVM stops it. */
    private static final long UNSTOPPABLE_BYTES = 1L << 30;

    /** What each thread had allocated when this test was first looked at. */
    private final Map<Long, Long> before = new HashMap<>();

    private long limit;
    private long most;
    private int looks;

    AllocationWatch() {
        Thread watcher = new Thread(this::watch, "litmus-allocation");
        watcher.setDaemon(true);
        watcher.start();
    }

    /** Takes the bytes that each test may allocate. */
    synchronized void begin(long bytes) {
        limit = bytes;
        most = 0;
        nextTest();
    }

    synchronized void nextTest() {
        looks = 0;
    }

    /** Gives about the most that one test has allocated. */
    synchronized long end() {
        limit = 0;
        return most;
    }

    private void watch() {
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        while (true) {
            LockSupport.parkNanos(LOOK_NANOS);
            look(threads);
        }
    }

    private synchronized void look(ThreadMXBean threads) {
        if (limit == 0 || looks++ == 0) {
            before.clear();
            return;
        }
        long[] ids = threads.getAllThreadIds();
        long[] bytes = threads.getThreadAllocatedBytes(ids);
        long total = 0;
        for (int at = 0; at < ids.length; at++) {
            before.putIfAbsent(ids[at], bytes[at]);
            total += Math.max(0, bytes[at] - before.getOrDefault(ids[at], 0L));
        }
        most = Math.max(most, total);
        if (total - limit > UNSTOPPABLE_BYTES) {
            ExitTrap.halt(WorkerExit.OUT_OF_MEMORY);
        } else if (total > limit) {
            MutantSwitch.giveUp("It takes memory without end.");
        }
    }
}
