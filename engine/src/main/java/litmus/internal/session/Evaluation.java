package litmus.internal.session;

import java.util.Optional;
import litmus.session.CellError;

/** A cell that has run, and its error if it had one. */
public record Evaluation(Cell cell, Optional<CellError> error) {}
