package litmus.internal.definition;

import java.util.Set;
import litmus.internal.compile.Usage;
import litmus.internal.journal.PartReference;

/** A statement that a fresh run of the notebook would run, outside its tests. */
public record PlainStatement(PartReference passage, Set<String> words, Usage usage) {}
