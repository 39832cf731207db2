package litmus.sandbox;

import java.util.List;
import java.util.Optional;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Definition;

/**
 * What came of an order. The lists that it did not ask for are empty.
 *
 * @param isSpoilt whether the session has lost its values or run out of memory, so that it would misjudge what follows
 */
public record Answer(
        Optional<CellError> error,
        List<TestInfo> declared,
        List<TestResult> results,
        List<Definition> definitions,
        boolean isSpoilt) {}
