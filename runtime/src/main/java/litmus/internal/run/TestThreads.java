package litmus.internal.run;

import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** The threads of one test. An exception in any of them is that test's error. */
final class TestThreads extends ThreadGroup {
    /** Groups are reused, because up to JDK 18 a thread group is never garbage-collected. */
    private static final Queue<TestThreads> IDLE = new ConcurrentLinkedQueue<>();

    /** Null while the group is not in use. */
    private volatile @Nullable User user;

    private record User(TestRun test, Thread main) {}

    private TestThreads() {
        super("test");
    }

    static TestThreads take() {
        return Objects.requireNonNullElseGet(IDLE.poll(), TestThreads::new);
    }

    /** The test that started this thread. Its own thread does not count. */
    static Optional<TestRun> starterOf(Thread thread) {
        for (ThreadGroup group = thread.getThreadGroup(); group != null; group = group.getParent()) {
            if (group instanceof TestThreads own) {
                return Optional.ofNullable(own.user)
                        .filter(user -> !user.main().equals(thread))
                        .map(User::test);
            }
        }
        return Optional.empty();
    }

    void assign(TestRun test, Thread main) {
        user = new User(test, main);
    }

    /** Makes the group available for reuse. Call it only when all its threads have ended. */
    void giveBack() {
        user = null;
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
