package litmus.internal.run;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.function.Predicate;
import java.util.function.Supplier;
import litmus.internal.process.Deadline;
import litmus.internal.result.FailureKind;
import litmus.internal.stop.PausableClock;
import litmus.internal.stop.StoppableTask;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestInfo;

/**
 * Waits for the threads that the user's code started and did not join. One that can reach a check gets a test's time
 * limit, and fails if it outlasts that. Any other may be a harmless loop, so it gets only a while in which to throw.
 */
public final class UnjoinedThreads {
    private static final Duration AFTER_A_TEST = Duration.ofMillis(500);
    private static final Duration TO_THROW = Duration.ofSeconds(5);
    /** A pool's thread that has just been given a task looks idle until it has woken. */
    private static final int IDLE_POLLS_NEEDED = 6;

    private static final long POLL_MILLIS = 4;
    /** Those that have had their time. None is waited for twice. */
    private static final Set<Thread> GIVEN_UP =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private final Supplier<List<Thread>> others;

    private final Set<TestInfo> withUnfinishedDaemons = new HashSet<>();

    /** @param others threads to watch besides those of tests and of the JDK's shared pools */
    public UnjoinedThreads(Supplier<List<Thread>> others) {
        this.others = others;
    }

    static void awaitThoseOf(StoppableTask test, Thread main) throws InterruptedException {
        if (test.startedThreads().stream().allMatch(main::equals)) {
            return;
        }
        // A daemon that sleeps is most often a background loop, which need not hold up every test.
        awaitQuiet(waited -> waited.compareTo(AFTER_A_TEST) < 0
                && test.startedThreads().stream()
                        .map(thread -> LeftThread.of(thread, Optional.empty()))
                        .anyMatch(left -> !left.isIdle() && !(left.thread().isDaemon() && left.isSleeping())));
    }

    public boolean areAnyBusy() throws InterruptedException {
        for (int poll = 0; poll < IDLE_POLLS_NEEDED; poll++) {
            List<LeftThread> all = look();
            if (all.isEmpty() || !all.stream().allMatch(LeftThread::isIdle)) {
                return !all.isEmpty();
            }
            Thread.sleep(POLL_MILLIS);
        }
        return false;
    }

    /**
     * Gives the threads time to finish before the run ends.
     *
     * @param code empty if the source code is not at hand. A thread that the user's code is at work in may then reach a check.
     * @param usualLimit for a thread of no test; zero means none
     * @return the failures of threads of no test. The others have gone to their tests.
     */
    public List<Failure> await(Optional<CheckingCode> code, Duration usualLimit) throws InterruptedException {
        List<Failure> stray = new ArrayList<>();
        awaitQuiet(waited -> {
            boolean waits = false;
            for (LeftThread left :
                    look().stream().filter(each -> !each.isIdle()).toList()) {
                boolean checks = code.map(left::canReachCheck).orElseGet(left::mayReachCheck);
                if (!checks && code.isPresent() && !left.canFailByThrowing()) {
                    continue;
                }
                Duration limit =
                        checks ? left.test().map(run -> run.clock().limit()).orElse(usualLimit) : TO_THROW;
                if (limit.isZero() || waited.compareTo(limit) < 0) {
                    waits = true;
                } else if (GIVEN_UP.add(left.thread()) && checks) {
                    Failure failure = stillRunning(left, limit);
                    left.test().ifPresentOrElse(run -> run.fail(() -> failure), () -> stray.add(failure));
                } else if (code.isEmpty() && !left.places().isEmpty()) {
                    left.test().ifPresent(run -> withUnfinishedDaemons.add(run.test()));
                }
            }
            return waits;
        });
        return stray;
    }

    /** Whether {@link #await} gave up on a daemon of this test's, without knowing what that can reach. */
    public boolean leftDaemonOf(TestInfo test) {
        return withUnfinishedDaemons.contains(test);
    }

    /** {@code goesOn} is told how long the wait has lasted. */
    private static void awaitQuiet(Predicate<Duration> goesOn) throws InterruptedException {
        long start = PausableClock.OF_CODE.nanoTime();
        for (int idlePolls = 0; idlePolls < IDLE_POLLS_NEEDED; ) {
            Thread.sleep(POLL_MILLIS);
            idlePolls = goesOn.test(Duration.ofNanos(PausableClock.OF_CODE.nanoTime() - start)) ? 0 : idlePolls + 1;
        }
    }

    private List<LeftThread> look() {
        List<LeftThread> found = new ArrayList<>();
        for (Thread thread : StoppableTask.platformThreads()) {
            if (isShared(thread)) {
                found.add(LeftThread.of(thread, Optional.empty()));
            } else {
                TestThreads.starterOf(thread)
                        .filter(TestRun::canStillTurnRed)
                        .ifPresent(run -> found.add(LeftThread.of(thread, Optional.of(run))));
            }
        }
        others.get().forEach(thread -> found.add(LeftThread.of(thread, Optional.empty())));
        found.removeIf(left -> GIVEN_UP.contains(left.thread()) || left.thread().equals(Thread.currentThread()));
        return found;
    }

    /** Whether it is one of the JDK's that work for every test, whichever of them happened to start it. */
    private static boolean isShared(Thread thread) {
        if (thread instanceof ForkJoinWorkerThread worker && worker.getPool().equals(ForkJoinPool.commonPool())) {
            return !worker.getPool().isQuiescent();
        }
        return thread.getName().equals("CompletableFutureDelayScheduler")
                || thread.getName().equals("ForkJoinPool.commonPool-delayScheduler");
    }

    private static Failure stillRunning(LeftThread left, Duration limit) {
        Location place = left.places().stream()
                .findFirst()
                .or(() -> left.test().map(run -> run.test().location()))
                .orElse(Location.UNKNOWN);
        return FailureKind.TIMEOUT
                .failure(
                        "A thread that can reach a check was still at work " + Deadline.inSeconds(limit)
                                + " after the last test.",
                        place)
                .withNotes(List.of("Wait for the thread with join(), or stop it, before the test or the cell ends."));
    }
}
