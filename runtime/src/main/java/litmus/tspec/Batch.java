package litmus.tspec;

import java.util.Optional;

/**
 * A spec that a runner was given.
 *
 * @param leader the nearest spec, itself or before it, that empties {@code .side_effects}; empty if there is none
 */
record Batch(Spec spec, Optional<Spec> leader) {}
