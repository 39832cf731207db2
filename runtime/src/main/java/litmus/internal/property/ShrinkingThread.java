package litmus.internal.property;

import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;

/**
 * Turns the {@link Shrinker} inside out. A property is a loop in the test's own method, which asks for its next case,
 * while the shrinker is written as if it ran the cases. So it has a thread, and the two take turns.
 */
final class ShrinkingThread implements AutoCloseable {
    /** Empty when the shrinker has finished. */
    private final BlockingQueue<Optional<long[]>> wishes = new LinkedBlockingQueue<>();

    private final BlockingQueue<Optional<Example>> outcomes = new LinkedBlockingQueue<>();
    private final Thread thread;

    ShrinkingThread(Example first) {
        Runnable shrinking = () -> {
            try {
                new Shrinker(first, this::ask).shrink();
            } finally {
                wishes.add(Optional.empty());
            }
        };
        // Outside the test's group, where it would count as a thread that the test left running.
        thread =
                new Thread(Thread.currentThread().getThreadGroup().getParent(), shrinking, "litmus-shrinker", 0, false);
        thread.setDaemon(true);
        thread.start();
    }

    /** The choices to try next, if there are any. */
    Optional<long[]> next() throws InterruptedException {
        return wishes.take();
    }

    /** Takes what the case made of those choices, if it failed. */
    void answer(Optional<Example> failing) {
        outcomes.add(failing);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private Optional<Example> ask(long[] values) {
        wishes.add(Optional.of(values));
        try {
            return outcomes.take();
        } catch (InterruptedException closed) {
            throw new Shrinker.Enough();
        }
    }
}
