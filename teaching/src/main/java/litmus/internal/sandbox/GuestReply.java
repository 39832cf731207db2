package litmus.internal.sandbox;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.session.Definition;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * What came of an order. What it did not ask for is empty. A box numbers its tests from 0, as they are declared.
 *
 * @param declared the new tests, by number and in order
 * @param results by number and in order: those of the tests that ran, and any earlier one that has changed
 * @param isSpoilt whether the session has lost its values or run out of memory, so that it would misjudge what follows
 */
public record GuestReply(
        Optional<CellError> error,
        Map<Integer, TestInfo> declared,
        Map<Integer, TestResult> results,
        List<Definition> definitions,
        boolean isSpoilt) {}
