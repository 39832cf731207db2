package litmus.session;

import java.util.Optional;

/** A cell that has run, and its error if it had one. */
public record Evaluation(Cell cell, Optional<CellError> error) {}
