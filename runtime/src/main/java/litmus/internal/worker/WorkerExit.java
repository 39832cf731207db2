package litmus.internal.worker;

import litmus.internal.run.MemoryReserve;
import org.jspecify.annotations.Nullable;

/** Ends a worker that cannot go on, even with a full heap. The host would otherwise wait for it for ever. */
public final class WorkerExit {
    /** The worker's exit status when it ran out of memory, as under {@code -XX:+ExitOnOutOfMemoryError}. */
    public static final int OUT_OF_MEMORY = 3;

    /** Set only while Litmus's own coverage is measured, to the JVM option that loads JaCoCo. */
    public static final String COVERAGE_PROPERTY = "litmus.coverageAgent";

    @SuppressWarnings("unused")
    private static volatile byte @Nullable [] memoryForExit = new byte[1 << 19];

    private WorkerExit() {}

    /** Work without which the worker cannot go on. */
    interface EssentialWork {
        void run() throws Exception;
    }

    /** Runs the work, and ends the worker and its child processes if it throws. */
    static void ifFails(EssentialWork work) {
        try {
            work.run();
        } catch (Throwable thrown) {
            memoryForExit = null;
            int status = MemoryReserve.releaseFor(thrown) ? OUT_OF_MEMORY : 0;
            try {
                ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
                saveCoverage();
            } finally {
                ExitTrap.halt(status);
            }
        }
    }

    /** JaCoCo would do this in a shutdown hook, which a halt skips. Only once, so that no thread's halt cuts a write short. */
    private static synchronized void saveCoverage() {
        if (System.clearProperty(COVERAGE_PROPERTY) != null) {
            try {
                Object agent = Class.forName("org.jacoco.agent.rt.RT")
                        .getMethod("getAgent")
                        .invoke(null);
                agent.getClass().getMethod("dump", boolean.class).invoke(agent, false);
            } catch (ReflectiveOperationException noAgent) {
                // This worker's lines then show as missed.
            }
        }
    }
}
