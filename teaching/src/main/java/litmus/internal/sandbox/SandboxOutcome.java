package litmus.internal.sandbox;

import java.util.Map;
import java.util.Optional;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * What came of a cell or of a run of tests. A sandbox numbers its tests from 0, as they are declared.
 *
 * @param error a cell's
 * @param declared a cell's new tests, by number and in order
 * @param results a run's, by number and in order: those of the tests that ran, and any earlier one that has changed
 * @param isSpoilt whether the session has lost its values or run out of memory, so that it would misjudge what follows
 */
public record SandboxOutcome(
        Optional<CellError> error,
        Map<Integer, TestInfo> declared,
        Map<Integer, TestResult> results,
        boolean isSpoilt) {}
