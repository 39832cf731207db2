package litmus.internal.run;

import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.step.Steps;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** Finds the test that the calling thread belongs to. */
public final class RunningTests {
    private static final InheritableThreadLocal<@Nullable TestRun> STARTED_BY = new InheritableThreadLocal<>() {
        /** A pool's thread starts another for the test that it works for now. */
        @Override
        protected @Nullable TestRun childValue(@Nullable TestRun ofParent) {
            return ofParent == null ? null : workedFor(ofParent);
        }
    };
    /** A pool may call its threads anything, so only the stack can tell. */
    private static final ThreadLocal<Boolean> SERVES_A_POOL = ThreadLocal.withInitial(() -> isPooled()
            || StackWalker.getInstance()
                    .walk(frames -> frames.anyMatch(
                            frame -> frame.getClassName().equals("java.util.concurrent.ThreadPoolExecutor$Worker"))));

    private static final List<TestRun> RUNNING = new CopyOnWriteArrayList<>();
    private static final ThreadLocal<Boolean> OUTSIDE = ThreadLocal.withInitial(() -> false);

    private static volatile Consumer<Failure> strayFailures = failure -> {
        throw new AssertionError((failure.source() + " " + failure.message()).strip());
    };

    private static volatile Consumer<NotWrittenYet> strayStubs = stub -> {};

    private static volatile BooleanSupplier isStudentCalling = () -> false;
    private static final InheritableThreadLocal<Boolean> IS_STUDENTS = new InheritableThreadLocal<>() {
        @Override
        protected Boolean childValue(Boolean ofParent) {
            return Boolean.TRUE.equals(ofParent) || isStudentCalling.getAsBoolean();
        }
    };

    private static volatile boolean isTamperedWith;

    private RunningTests() {}

    /** While the debugger has changed what the code would have done, no test that ends has the verdict of a fresh run. */
    public static void setTamperedWith(boolean isSo) {
        isTamperedWith = isSo;
    }

    static boolean isTamperedWith() {
        return isTamperedWith;
    }

    /**
     * The test that started this thread, even if that test has ended. A pool's thread outlives tests, so once its own
     * has ended it belongs to the one running now, as does a thread that no test started.
     */
    public static @Nullable TestRun current() {
        return workedFor(STARTED_BY.get());
    }

    private static @Nullable TestRun workedFor(@Nullable TestRun own) {
        if (own != null && (!own.isFinished() || !SERVES_A_POOL.get())) {
            return own;
        }
        Iterator<TestRun> running = RUNNING.iterator();
        return running.hasNext() && !OUTSIDE.get() ? running.next() : own;
    }

    /** The running test, for a construct that makes no sense outside one. */
    public static TestRun require(String construct) {
        TestRun run = current();
        if (run == null) {
            throw new Misuse(
                    construct + " works only inside a test, as in TEST_CASE(\"name\") { " + construct + "(…) … }");
        }
        return run;
    }

    /**
     * Reports a failed check to the current test or, if there is none, to the handler set by {@link #onStrayFailure}.
     */
    public static void fail(Supplier<Failure> failure, boolean endsTest) {
        TestRun run = current();
        if (run == null) {
            Failure built = failure.get();
            Steps.checkFailed(built);
            strayFailures.accept(built);
            return;
        }
        run.fail(failure);
        if (run.isFinished() && isOnStudentsThread()) {
            RUNNING.forEach(running -> running.fail(failure));
        }
        if (endsTest) {
            throw run.abort();
        }
    }

    /**
     * From now on, a check that fails on a thread which a student started in an ended test fails the running one too. The
     * student could otherwise have one test take the blame for the checks of all others.
     */
    public static void noteStudentsThreads(BooleanSupplier isStudent) {
        isStudentCalling = isStudent;
    }

    public static boolean isOnStudentsThread() {
        return Boolean.TRUE.equals(IS_STUDENTS.get());
    }

    /** Sets what a check that fails outside any test does. By default it throws an {@link AssertionError}. */
    public static void onStrayFailure(Consumer<Failure> handler) {
        strayFailures = handler;
    }

    /** Sets who learns of a stub that is reached outside any test, whether or not its error is then caught. */
    public static void onStrayStub(Consumer<NotWrittenYet> handler) {
        strayStubs = handler;
    }

    public static void reachedStrayStub(NotWrittenYet stub) {
        strayStubs.accept(stub);
    }

    /** Marks the calling thread as one that runs cells, so that it never counts as part of a test. */
    public static void excludeThisThread() {
        OUTSIDE.set(true);
    }

    /** The test whose streams this thread uses. A background thread of a cell keeps to the real ones. */
    public static @Nullable TestRun streamOwner() {
        TestRun run = STARTED_BY.get() != null || isPooled() ? current() : null;
        return run == null || run.isFinished() ? null : run;
    }

    static void begin(TestRun run) {
        STARTED_BY.set(run);
        IS_STUDENTS.set(false);
        RUNNING.add(run);
    }

    static void assignThreadTo(TestRun run) {
        STARTED_BY.set(run);
    }

    static void end(TestRun run) {
        RUNNING.remove(run);
    }

    private static boolean isPooled() {
        Thread thread = Thread.currentThread();
        if (thread instanceof ForkJoinWorkerThread) {
            return true;
        }
        return thread.getName().startsWith("pool-") || thread.getName().startsWith("Timer-");
    }
}
