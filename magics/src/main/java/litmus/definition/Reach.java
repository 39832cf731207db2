package litmus.definition;

import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.result.Location;
import litmus.result.Status;

/**
 * All that some code depends on, directly or not.
 *
 * @param variables each variable among the ids, and the cell that declared it
 * @param obstacle why the code cannot give a true verdict now
 */
public record Reach(Set<String> ids, Map<String, Origin> variables, Optional<Obstacle> obstacle) {
    public static final Reach NONE = new Reach(Set.of(), Map.of(), Optional.empty());

    /** The status is {@code WAITING}, {@code STALE} or {@code ERROR}. */
    public record Obstacle(Status status, String reason, Location location) {}
}
