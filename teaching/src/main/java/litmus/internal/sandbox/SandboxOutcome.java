package litmus.internal.sandbox;

import java.util.Map;
import java.util.Optional;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * The outcome of a cell or of a run of tests. A sandbox numbers its tests from 0, as they are declared.
 *
 * @param error the cell's error, if it had one
 * @param declared a cell's new tests, by number and in order
 * @param results by number and in order, the results of the tests that ran, and any earlier one that has changed
 * @param isUnusable whether the session has lost its values or run out of memory, so later verdicts would be wrong
 */
public record SandboxOutcome(
        Optional<CellError> error,
        Map<Integer, TestInfo> declared,
        Map<Integer, TestResult> results,
        boolean isUnusable) {}
