package litmus.internal.worker;

import java.time.Duration;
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
import litmus.internal.run.UnjoinedThreads;
import litmus.internal.stop.ControlSignal;
import litmus.internal.stop.PausableClock;
import litmus.internal.stop.StoppableTask;
import litmus.internal.value.Traces;
import litmus.internal.worker.Reply.CodeFault;
import litmus.internal.worker.Reply.FaultCause;
import litmus.result.Failure;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/** Runs the plain code of cells, always on the same thread, so that its thread-locals last. */
final class PlainCodeRunner {
    private final Outbox outbox;
    private final ExecutorService thread;
    /** The parent of every task run here, through which all their threads can be stopped. */
    private final StoppableTask allCode = new StoppableTask();

    private volatile @Nullable RunningCode running;
    private volatile @Nullable Thread ownThread;

    /** Code whose result is text for the host. */
    interface TextSource {
        String get() throws Throwable;
    }

    /** The first fault stays, even if the code catches what it throws. */
    private record RunningCode(StoppableTask task, AtomicReference<@Nullable CodeFault> fault) {}

    /** Threads that the code starts join {@code group}. */
    PlainCodeRunner(Outbox outbox, ThreadGroup group) {
        this.outbox = outbox;
        this.thread = Executors.newSingleThreadExecutor(
                runnable -> ownThread = new Thread(group, runnable, "main", TestRunner.CELL_STACK_BYTES));
        thread.execute(() -> allCode.run(() -> {}));
    }

    /** Makes this runner receive the failed checks and exceptions that belong to no test and to no replayed set-up. */
    void takeStrayFailures() {
        RunningTests.onStrayFailure(failure -> {
            throw FreshCopy.setUpOr(this).end(FaultCause.CHECK, failure);
        });
        Thread.setDefaultUncaughtExceptionHandler(PlainCodeRunner::uncaught);
    }

    /** From now on, plain code that reaches a stub has failed even if it catches the error, as a test has. */
    void failOnCaughtStubs() {
        RunningTests.onStrayStub(stub -> {
            RunningCode job = FreshCopy.setUpOr(this).running;
            if (job != null) {
                job.fault()
                        .compareAndSet(
                                null, new CodeFault(FaultCause.EXCEPTION, Traces.describe(stub), Traces.places(stub)));
            }
        });
    }

    void submit(int id, List<TestBody> entries) {
        RunningCode job = new RunningCode(new StoppableTask(allCode), new AtomicReference<>());
        running = job;
        thread.execute(() -> WorkerExit.ifFails(() -> {
            MemoryReserve.hold();
            RunningTests.excludeThisThread();
            List<Double> seconds = new ArrayList<>();
            job.task().run(() -> runEntries(entries, job, seconds));

            running = null;
            outbox.post(new Reply.Done(
                    id,
                    seconds,
                    CellValue.take(),
                    Optional.ofNullable(job.fault().get())));
        }));
    }

    boolean isOnOtherThread() {
        return !Thread.currentThread().equals(ownThread);
    }

    void submitText(int id, TextSource source) {
        submit(id, List.of(() -> CellValue.setText(source.get())));
    }

    void findBusyThreads(int id) {
        submitText(id, () -> String.valueOf(unjoinedThreads().areAnyBusy()));
    }

    void awaitThreads(Request.AwaitUnjoinedThreads await) {
        submit(
                await.id(),
                List.of(() -> unjoinedThreads()
                        .await(Optional.of(await.code()), Duration.ofMillis(await.timeoutMillis()))
                        .forEach(failure -> RunningTests.fail(() -> failure, false))));
    }

    private UnjoinedThreads unjoinedThreads() {
        return new UnjoinedThreads(() -> {
            List<Thread> threads = allCode.startedThreads();
            threads.addAll(VirtualThreads.all());
            return threads;
        });
    }

    void stop() {
        RunningCode job = running;
        if (job == null) {
            return;
        }
        StackTraceElement[] stack = job.task().stack();
        job.fault().compareAndSet(null, new CodeFault(FaultCause.STOPPED, Failure.of("", "", Traces.locate(stack))));
        stopInBackground(job.task());
    }

    /** Wakes the running code if it is waiting. */
    void interrupt() {
        RunningCode job = running;
        if (job != null) {
            job.task().interrupt();
        }
    }

    /** Ends its thread, and those that its code left running. */
    void close() {
        thread.shutdown();
        if (!allCode.startedThreads().isEmpty()) {
            stopInBackground(allCode);
        }
    }

    private static void stopInBackground(StoppableTask task) {
        Runnable stopping = () -> {
            try {
                task.stop();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        };
        new Thread(stopping, "litmus-stop").start();
    }

    /** Records why the running code must end, and returns the signal that ends it. */
    ControlSignal end(FaultCause cause, Failure failure) {
        RunningCode job = running;
        if (job != null) {
            job.fault().compareAndSet(null, new CodeFault(cause, failure));
        } else if (cause == FaultCause.CHECK) {
            outbox.post(new Reply.LateFailure(0, failure));
        }
        return new ControlSignal(failure.message());
    }

    private void runEntries(List<TestBody> entries, RunningCode job, List<Double> seconds) {
        try {
            for (TestBody entry : entries) {
                if (job.fault().get() == null) {
                    long start = PausableClock.OF_CODE.nanoTime();
                    entry.run();
                    seconds.add((PausableClock.OF_CODE.nanoTime() - start) / 1e9);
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
                            new CodeFault(
                                    thrown instanceof Misuse ? FaultCause.MISUSE : FaultCause.EXCEPTION,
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
