package litmus.embed;

import litmus.session.Cell;
import litmus.session.CellError;
import java.util.List;
import java.util.Optional;
import litmus.result.TestResult;
/** What an {@link EmbeddedSession} and its {@link Host} say to each other, besides events. */
sealed interface Message {
    record Evaluate(Cell cell) implements Message {}

    record ListResults() implements Message {}

    record Interrupt() implements Message {}

    /** The answer to the host's start, and to {@link Evaluate}. */
    record Ended(Optional<CellError> error) implements Message {}

    record Results(List<TestResult> results) implements Message {}
}
