package litmus.internal.workerclient;

import java.util.List;
import litmus.internal.worker.WorkerExit;

/** Measures Litmus's own coverage in the JVMs that it starts. Only the build's profile {@code coverage} turns it on. */
public final class CoverageAgent {
    /** Holds the agent's option. Measuring doubles what a JVM's start costs, so tests that start many clear it. */
    public static final String PROPERTY = WorkerExit.COVERAGE_PROPERTY;

    private CoverageAgent() {}

    /** The options that measure a JVM, and those that it starts in turn. */
    public static List<String> jvmOptions() {
        String option = System.getProperty(PROPERTY, "");
        return option.isEmpty() ? List.of() : List.of(option, "-D" + PROPERTY + "=" + option);
    }
}
