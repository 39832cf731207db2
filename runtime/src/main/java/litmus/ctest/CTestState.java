package litmus.ctest;

import litmus.result.Status;

/** How a test ended, in ctest's words. */
public enum CTestState {
    /** It is running, or was only listed. */
    PENDING,
    PASS,
    FAIL,
    PANIC,
    SKIP;

    public static CTestState of(Status status) {
        return switch (status) {
            case PASSED -> PASS;
            case SKIPPED -> SKIP;
            case ERROR -> PANIC;
            case FAILED, WAITING, STALE -> FAIL;
        };
    }
}
