package litmus.junit;

import java.util.List;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import litmus.internal.run.TestRunner;
import litmus.internal.stop.StoppableTask;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/** Runs a class's steps on one thread, so that thread-locals last from step to step as they do from cell to cell. */
final class StepThread {
    private final ThreadGroup group = new ThreadGroup("steps");
    private final ExecutorService thread =
            Executors.newSingleThreadExecutor(task -> new Thread(group, task, "main", TestRunner.CELL_STACK_BYTES));

    private boolean isRunning;
    private @Nullable Throwable fault;

    /** Returns the first thing that went wrong. */
    Optional<Throwable> run(TestBody step) throws InterruptedException {
        CountDownLatch ended = new CountDownLatch(1);
        begin();
        thread.execute(() -> {
            try {
                step.run();
            } catch (Throwable thrown) {
                fail(thrown);
            }
            ended.countDown();
        });
        ended.await();
        return finish();
    }

    /** Fails the running step from any thread, whatever its code catches. False if none is running. */
    synchronized boolean fail(Throwable thrown) {
        if (isRunning && fault == null) {
            fault = thrown;
        }
        return isRunning;
    }

    /** Its own, and those that the steps have started. */
    List<Thread> threads() {
        return StoppableTask.threadsOf(group);
    }

    void end() {
        thread.shutdown();
    }

    private synchronized void begin() {
        isRunning = true;
        fault = null;
    }

    private synchronized Optional<Throwable> finish() {
        isRunning = false;
        return Optional.ofNullable(fault);
    }
}
