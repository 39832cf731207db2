package litmus.internal.session;

import litmus.result.TestInfo;
import litmus.result.TestResult;

/** A test that runs outside the worker, such as a command test. It never re-runs by itself. */
public interface HostTest {
    TestInfo info();

    /** Runs on the session's thread. The tests of one cell run one at a time. */
    TestResult run() throws InterruptedException;
}
