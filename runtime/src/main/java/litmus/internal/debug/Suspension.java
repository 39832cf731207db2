package litmus.internal.debug;

import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import litmus.internal.debug.DebugRequest.Motion;
import litmus.internal.stop.ControlSignal;
import litmus.internal.stop.PausableClock;

/**
 * Keeps one thread stopped, and has it answer the host's questions. The user's other threads wait at their next lines, and
 * the clock of every time limit stands still.
 */
final class Suspension {
    private static final long POLL_MILLIS = 50;

    private final DebugTarget target;
    private final Consumer<DebugRequest.Question> answerer;
    private final ReentrantLock turn = new ReentrantLock(true);
    private final BlockingQueue<DebugRequest> requests = new LinkedBlockingQueue<>();
    private volatile boolean isStopped;
    private volatile boolean isAnswering;
    private volatile boolean isInterrupted;
    private volatile boolean isClosed;

    Suspension(DebugTarget target, Consumer<DebugRequest.Question> answerer) {
        this.target = target;
        this.answerer = answerer;
    }

    /** False from an interrupt to the end of its cell, and once the debugger is off. */
    boolean isAllowed() {
        return !isInterrupted && !isClosed;
    }

    /** While it is, evaluated code may hand work to other threads, which must not wait. */
    boolean isAnswering() {
        return isAnswering;
    }

    /** Gives a question or a motion to the stopped thread. False if there is none. */
    synchronized boolean offer(DebugRequest request) {
        return isStopped && requests.add(request);
    }

    void interrupt() {
        isInterrupted = true;
    }

    void endCell() {
        isInterrupted = false;
    }

    void close() {
        isClosed = true;
    }

    void awaitOthers() {
        if (isStopped) {
            inTurn(() -> {});
        }
    }

    /** Runs work that may stop the thread or evaluate code, once no other thread does either. */
    void inTurn(Runnable work) {
        turn.lock();
        try {
            if (isAllowed()) {
                work.run();
            }
        } finally {
            turn.unlock();
        }
    }

    /** Runs work of the debugger's own thread, unless another has the turn for a while. */
    boolean tryInTurn(Runnable work) {
        try {
            if (!turn.tryLock(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                return false;
            }
        } catch (InterruptedException byAnEvaluationsAlarm) {
            return false;
        }
        try {
            work.run();
            return true;
        } finally {
            turn.unlock();
        }
    }

    /**
     * Call this in turn. It returns when the user lets the thread go on.
     *
     * @throws ControlSignal if the user has interrupted the cell, so that the line does not run
     */
    Motion suspend(DebugReply.Stopped stop) {
        PausableClock.OF_CODE.pause();
        isStopped = true;
        try {
            target.post(stop);
            while (isAllowed()) {
                DebugRequest request = Waits.poll(requests, POLL_MILLIS);
                if (request instanceof DebugRequest.Resume resume) {
                    return resume.motion();
                } else if (request instanceof DebugRequest.Question question) {
                    answer(question);
                }
            }
            if (isInterrupted) {
                throw new ControlSignal("interrupted in the debugger");
            }
            return Motion.CONTINUE;
        } finally {
            release();
        }
    }

    private void answer(DebugRequest.Question question) {
        isAnswering = !(question instanceof DebugRequest.ListVariables);
        try {
            answerer.accept(question);
        } finally {
            isAnswering = false;
        }
    }

    private synchronized void release() {
        isStopped = false;
        for (DebugRequest late = requests.poll(); late != null; late = requests.poll()) {
            if (late instanceof DebugRequest.Question question) {
                target.post(DebugReply.Answer.of(question.id(), List.of()));
            }
        }
        PausableClock.OF_CODE.resume();
        target.post(new DebugReply.Continued());
    }
}
