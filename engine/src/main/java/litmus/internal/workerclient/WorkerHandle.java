package litmus.internal.workerclient;

import litmus.internal.worker.Request;

/** A session's hold on a worker JVM. Requests may be sent at once; they wait until it has started. */
public interface WorkerHandle {
    void send(Request request);

    /** Passes on what native code and child processes have written. */
    void drainNativeOutput();

    /** Whether the JVM ended before it could connect, as it does when it refuses an option. */
    boolean couldNotStart();

    /** Whether every reply that it will ever send has been delivered. */
    boolean isGone();

    /** Waits briefly for a worker that is exiting, so that its own exit status is seen. */
    void awaitExit();

    /** Ends the session's use of it, and returns the exit status of a JVM that has ended. */
    int end();
}
