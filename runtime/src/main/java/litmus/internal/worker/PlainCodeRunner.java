package litmus.internal.worker;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import litmus.internal.run.Captures;
import litmus.internal.run.MemoryReserve;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.run.TestRunner;
import litmus.internal.stop.Activity;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.internal.worker.Reply.Cause;
import litmus.internal.worker.Reply.Fault;
import litmus.result.Failure;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/** Runs the plain code of cells, always on the same thread, so that its thread-locals last. */
final class PlainCodeRunner {
    private final Outbox outbox;
    private final ExecutorService thread;
    /** Stands for all the code that it ever runs. */
    private final Activity whole = new Activity();

    private volatile @Nullable Job running;

    /** Code whose result is text for the host. */
    interface TextSource {
        String get() throws Throwable;
    }

    /** The first fault stays, even if the code catches what it throws. */
    private record Job(Activity activity, AtomicReference<@Nullable Fault> fault) {}

    /** Threads that the code starts join {@code group}. */
    PlainCodeRunner(Outbox outbox, ThreadGroup group) {
        this.outbox = outbox;
        this.thread =
                Executors.newSingleThreadExecutor(task -> new Thread(group, task, "main", TestRunner.STACK_BYTES));
        thread.execute(() -> whole.run(() -> {}));
    }

    /** Makes this the place for checks and exceptions that belong to no test and to no replayed set-up. */
    void takeStrayFailures() {
        RunningTests.onStrayFailure(failure -> {
            throw FreshCopy.setUpOr(this).end(Cause.CHECK, failure);
        });
        Thread.setDefaultUncaughtExceptionHandler(PlainCodeRunner::uncaught);
    }

    void submit(int id, List<TestBody> entries) {
        Job job = new Job(new Activity(whole), new AtomicReference<>());
        running = job;
        thread.execute(() -> WorkerExit.ifFails(() -> {
            MemoryReserve.hold();
            RunningTests.excludeThisThread();
            List<Double> seconds = new ArrayList<>();
            job.activity().run(() -> runEntries(entries, job, seconds));

            running = null;
            outbox.post(new Reply.Done(
                    id,
                    seconds,
                    CellValue.take(),
                    Optional.ofNullable(job.fault().get())));
        }));
    }

    void submitText(int id, TextSource source) {
        submit(id, List.of(() -> CellValue.setText(source.get())));
    }

    void stop() {
        Job job = running;
        if (job == null) {
            return;
        }
        StackTraceElement[] stack = job.activity().stack();
        job.fault().compareAndSet(null, new Fault(Cause.STOPPED, Failure.of("", "", Traces.locate(stack))));
        stopInBackground(job.activity());
    }

    /** Wakes the running code if it is waiting. */
    void interrupt() {
        Job job = running;
        if (job != null) {
            job.activity().interrupt();
        }
    }

    /** Ends its thread, and those that its code left running. */
    void close() {
        thread.shutdown();
        if (!whole.startedThreads().isEmpty()) {
            stopInBackground(whole);
        }
    }

    private static void stopInBackground(Activity activity) {
        Runnable stopping = () -> {
            try {
                activity.stop();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        new Thread(stopping, "litmus-stop").start();
    }

    /** Records why the running code must end, and returns the signal that ends it. */
    ControlSignal end(Cause cause, Failure failure) {
        Job job = running;
        if (job != null) {
            job.fault().compareAndSet(null, new Fault(cause, failure));
        } else if (cause == Cause.CHECK) {
            outbox.post(new Reply.LateFailure(0, failure));
        }
        return new ControlSignal(failure.message());
    }

    private void runEntries(List<TestBody> entries, Job job, List<Double> seconds) {
        try {
            for (TestBody entry : entries) {
                if (job.fault().get() == null) {
                    long start = System.nanoTime();
                    entry.run();
                    seconds.add((System.nanoTime() - start) / 1e9);
                }
            }
        } catch (Throwable thrown) {
            MemoryReserve.releaseFor(thrown);
            if (thrown instanceof StackOverflowError) {
                // A print that overflowed half-way left text in its stream, which the next cell would show.
                System.out.print("");
                System.err.print("");
            }
            job.fault()
                    .compareAndSet(
                            null,
                            new Fault(
                                    thrown instanceof Misuse ? Cause.MISUSE : Cause.EXCEPTION,
                                    Traces.describe(thrown),
                                    Traces.places(thrown)));
        } finally {
            Captures.closeTo(0);
        }
    }

    private static void uncaught(Thread thread, Throwable thrown) {
        MemoryReserve.releaseFor(thrown);
        TestRun run = RunningTests.streamOwner();
        if (run != null) {
            run.failWith(thrown);
        } else if (!(thrown instanceof ControlSignal)) {
            System.err.println("Exception in thread \"" + thread.getName() + "\" " + Traces.headline(thrown));
            Traces.describe(thrown).trace().forEach(System.err::println);
        }
    }
}
