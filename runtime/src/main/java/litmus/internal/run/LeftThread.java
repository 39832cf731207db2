package litmus.internal.run;

import java.util.List;
import java.util.Optional;
import litmus.internal.value.Traces;
import litmus.result.Location;

/**
 * One look at a thread that was not joined.
 *
 * @param test the one that started it, unless plain code or the JDK did
 */
record LeftThread(Thread thread, Optional<TestRun> test, Thread.State state, List<StackTraceElement> stack) {
    static LeftThread of(Thread thread, Optional<TestRun> test) {
        Thread.State state = thread.getState();
        boolean isQuiet = state == Thread.State.WAITING || state == Thread.State.TERMINATED;
        return new LeftThread(thread, test, state, isQuiet ? List.of() : List.of(thread.getStackTrace()));
    }

    /** Whether it has ended or only waits for work, as in a pool or a server, and so is not about to fail. */
    boolean isIdle() {
        if (state == Thread.State.WAITING || state == Thread.State.TERMINATED || waitsForConnection()) {
            return true;
        }
        if (stack.isEmpty() || isTimer() || !places().isEmpty()) {
            return false;
        }
        return isSleeping() || (stack.get(0).isNativeMethod() && isOfNetwork(stack.get(0)));
    }

    boolean isSleeping() {
        return state == Thread.State.TIMED_WAITING;
    }

    /** The lines outside the JDK and Litmus that it is in, innermost first. */
    List<Location> places() {
        return stack.stream()
                .filter(frame -> Traces.isUsers(frame.getClassName()))
                .map(Location::of)
                .toList();
    }

    boolean canReachCheck(CheckingCode code) {
        List<Location> places = places();
        if (places.stream().anyMatch(place -> code.lines().stream().anyMatch(lines -> lines.containsLine(place)))) {
            return true;
        }
        // A stack shows neither the task that a timer holds, nor a callback that the test has handed over.
        boolean worksForUser =
                isTimer() || places.stream().anyMatch(place -> code.sources().contains(place.sourceName()));
        return test.map(run -> worksForUser && code.tests().contains(run.test().name()))
                .orElseGet(() -> isTimer() && code.usesTimer());
    }

    /** For when the source code is not at hand. A daemon that a test has started is taken for a loop in the background. */
    boolean mayReachCheck() {
        return test.isPresent() ? !thread.isDaemon() && (isTimer() || !places().isEmpty()) : !places().isEmpty();
    }

    /** Whether an exception in it would fail a test. A pool keeps that of a task in the task's future. */
    boolean canFailByThrowing() {
        return test.isPresent() && !isPoolsTimer() && !isIn("java.util.concurrent.FutureTask");
    }

    /** Whether it holds tasks of the user's for later. A daemon timer with a name of its own is the JDK's. */
    private boolean isTimer() {
        return isPoolsTimer()
                || (isIn("java.util.TimerThread")
                        && (!thread.isDaemon() || thread.getName().startsWith("Timer-")));
    }

    private boolean isPoolsTimer() {
        return isIn("java.util.concurrent.ScheduledThreadPoolExecutor$DelayedWorkQueue")
                || isIn("java.util.concurrent.DelayScheduler");
    }

    private boolean waitsForConnection() {
        return stack.stream()
                .anyMatch(frame -> isOfNetwork(frame) && frame.getMethodName().equals("accept"));
    }

    private boolean isIn(String className) {
        return stack.stream().anyMatch(frame -> frame.getClassName().equals(className));
    }

    private static boolean isOfNetwork(StackTraceElement frame) {
        return frame.getClassName().startsWith("sun.nio.ch.");
    }
}
