package litmus.internal.run;

import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;

/** The threads of one test. An exception in any of them is that test's error. */
final class TestThreads extends ThreadGroup {
    /** Groups are reused, because up to JDK 18 a thread group is never garbage-collected. */
    private static final Queue<TestThreads> IDLE = new ConcurrentLinkedQueue<>();

    private TestThreads() {
        super("test");
    }

    static TestThreads take() {
        return Objects.requireNonNullElseGet(IDLE.poll(), TestThreads::new);
    }

    /** Makes the group available for reuse. Call it only when all its threads have ended. */
    void giveBack() {
        IDLE.add(this);
    }

    @Override
    public void uncaughtException(Thread thread, Throwable thrown) {
        MemoryReserve.releaseFor(thrown);
        TestRun run = RunningTests.current();
        if (run == null) {
            super.uncaughtException(thread, thrown);
        } else {
            run.failWith(thrown);
        }
    }
}
