package litmus.internal.command;

import litmus.result.Summary;

/** How a command that runs tests ends. */
public final class ExitStatus {
    public static final int PASSED = 0;
    public static final int FAILED = 1;
    /** A usage error, an unreadable file, or no tests. */
    public static final int UNUSABLE = 2;
    /** The value that Automake and CTest take for a skip. */
    public static final int ALL_SKIPPED = 77;

    private ExitStatus() {}

    static int of(Summary summary) {
        return summary.failed() > 0 ? FAILED : summary.passed() == 0 && summary.skipped() > 0 ? ALL_SKIPPED : PASSED;
    }
}
