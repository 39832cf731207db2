package litmus.internal.stop;

/** A clock for time limits, which stands still while the debugger has the code stopped. */
public final class PausableClock {
    /** The one by which this JVM times the user's code. */
    public static final PausableClock OF_CODE = new PausableClock();

    private int pauses;
    private long pausedAt;
    private long lost;

    /** As {@link System#nanoTime}. */
    public synchronized long nanoTime() {
        return (pauses > 0 ? pausedAt : System.nanoTime()) - lost;
    }

    /** Each call needs its own {@link #resume}. */
    public synchronized void pause() {
        pausedAt = pauses++ == 0 ? System.nanoTime() : pausedAt;
    }

    public synchronized void resume() {
        lost += --pauses == 0 ? System.nanoTime() - pausedAt : 0;
    }
}
