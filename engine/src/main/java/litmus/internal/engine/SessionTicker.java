package litmus.internal.engine;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import litmus.session.SessionOptions;

/** The thread that shows output and keeps time limits, whatever the session's own thread is doing. */
final class SessionTicker {
    private static final long TICK_MILLIS = 10;

    private SessionTicker() {}

    /** It ends when the engine is closed. */
    static void start(Engine engine) {
        Thread ticker = new Thread(() -> tickUntilClosed(engine), "litmus-ticker");
        ticker.setDaemon(true);
        ticker.start();
    }

    private static void tickUntilClosed(Engine engine) {
        while (!engine.isClosed()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(TICK_MILLIS));
            engine.workspace().workerClient().tick();
            engine.cancellation().tick();
            engine.output().tick();
            if (engine.options().audience() != SessionOptions.Audience.HEADLESS) {
                HostHeap.trim();
            }
        }
    }
}
