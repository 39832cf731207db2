package litmus.embed;

import java.util.List;
import java.util.Optional;
import litmus.internal.session.Cell;
import litmus.result.TestResult;
import litmus.session.CellError;

/** What an {@link EmbeddedSession} and its {@link Host} say to each other, besides events. */
sealed interface Message {
    record Evaluate(Cell cell) implements Message {}

    record ListResults() implements Message {}

    record Interrupt() implements Message {}

    /** The answer to the host's start, and to {@link Evaluate}. */
    record Ended(Optional<CellError> error) implements Message {}

    record Results(List<TestResult> results) implements Message {}
}
