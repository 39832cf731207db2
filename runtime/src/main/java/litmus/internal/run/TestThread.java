package litmus.internal.run;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import litmus.internal.step.Steps;
import org.jspecify.annotations.Nullable;

/**
 * The thread that runs a test's body, in a group of its own. Starting a thread takes longer than a quick test does, so tests
 * whose code cannot tell one thread from another may take turns on one.
 */
public final class TestThread implements AutoCloseable {
    private static final long PROBED_STACK_BYTES = 4 * TestRunner.STACK_BYTES;

    private final TestThreads group = TestThreads.take();
    private final AtomicBoolean hasBegun = new AtomicBoolean();
    private final Semaphore turns = new Semaphore(0);
    private final boolean isShared;
    private final Thread thread;
    private volatile @Nullable Runnable work;
    private boolean isGroupInUse;

    /** A thread that is not shared ends with its one test, whose code may be waiting for that. */
    public TestThread(boolean isShared) {
        this.isShared = isShared;
        thread = new Thread(
                group, this::serve, "test", Steps.haveListeners() ? PROBED_STACK_BYTES : TestRunner.STACK_BYTES);
        thread.setDaemon(false);
    }

    Thread start(TestRun test, Runnable passes) {
        group.assign(test, thread);
        work = passes;
        if (hasBegun.get()) {
            turns.release();
        } else {
            thread.start();
        }
        return thread;
    }

    /** For when the test has left code running in the group. */
    void keepGroup() {
        isGroupInUse = true;
    }

    @Override
    public void close() {
        if (isShared) {
            work = null;
            turns.release();
        }
        if (!isGroupInUse) {
            group.giveBack();
        }
    }

    private void serve() {
        // Only once, since the code under test can call run() on its own thread.
        if (hasBegun.getAndSet(true)) {
            return;
        }
        for (Runnable next = work; next != null; next = work) {
            next.run();
            if (!isShared) {
                return;
            }
            turns.acquireUninterruptibly();
        }
    }
}
