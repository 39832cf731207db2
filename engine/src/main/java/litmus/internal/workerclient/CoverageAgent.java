package litmus.internal.workerclient;

import java.util.List;
import litmus.internal.worker.WorkerExit;

/** Measures Litmus's own coverage in the JVMs that it starts. Only the build's profile {@code coverage} turns it on. */
public final class CoverageAgent {
    private static final String OPTION = System.getProperty(WorkerExit.COVERAGE_PROPERTY, "");

    private CoverageAgent() {}

    static boolean isOn() {
        return !OPTION.isEmpty();
    }

    /** The options that measure a JVM, and those that it starts in turn. */
    public static List<String> jvmOptions() {
        return isOn() ? List.of(OPTION, "-D" + WorkerExit.COVERAGE_PROPERTY + "=" + OPTION) : List.of();
    }
}
