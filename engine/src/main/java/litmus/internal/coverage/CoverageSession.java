package litmus.internal.coverage;

import litmus.internal.session.Session;

/** A session's side for coverage. Call these from a magic, or between cells. */
public interface CoverageSession {
    static CoverageSession of(Session session) {
        return ((Owner) session).coverage();
    }

    /** A session that has this side. */
    interface Owner {
        CoverageSession coverage();
    }

    /** False for a graded session, whose classes take no probes. */
    boolean isAvailable();

    /** For a headless run, before its first cell: measures each test as it runs for its verdict, through chapters and resets. */
    void measureWholeRun();

    /** What has been measured so far. It runs nothing. */
    CoverageData recorded();

    /**
     * Runs aside the tests that have not been measured with the code as it is. Later runs of tests are measured too, if a page
     * shows them or if a test could not run aside.
     */
    CoverageData measure() throws InterruptedException;

    /** Ends what {@link #measure} left on. */
    void stop();
}
