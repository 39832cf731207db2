package litmus.internal.reporter;

/** snitch's levels of detail. Each shows what the one before it does. */
public enum Verbosity {
    /** Tests that failed or were skipped, and the summary. */
    QUIET,
    /** A row for every test. */
    NORMAL,
    /** Tags, times, sections, and the output and allowed failures of tests that passed. */
    HIGH,
    /** The place of every test, and how many of its checks passed and failed. */
    FULL;

    boolean reaches(Verbosity level) {
        return compareTo(level) >= 0;
    }
}
