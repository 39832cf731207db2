package litmus.internal.workerclient;

import litmus.internal.debug.DebugReply;

/** What a debugger hears of a worker. */
public interface WorkerObserver {
    /** On the session's thread, just before the worker is asked to run the user's code. */
    void beforeRun(WorkerClient worker);

    /** Often, on the session's thread, while that waits for the worker. */
    void whileWaiting();

    /** On the thread that reads the worker's replies. */
    void received(WorkerClient worker, DebugReply reply);

    /** The worker's JVM has ended. Another may take its place. */
    void ended(WorkerClient worker);
}
