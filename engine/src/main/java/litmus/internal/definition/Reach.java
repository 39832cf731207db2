package litmus.internal.definition;

import java.util.Optional;
import java.util.Set;
import litmus.result.Location;
import litmus.result.Status;

/**
 * The definitions that some code depends on, directly or through methods and classes.
 *
 * @param obstacle why a test of this code cannot give a reliable verdict now
 */
public record Reach(Set<String> ids, Optional<Obstacle> obstacle) {
    public static final Reach NONE = new Reach(Set.of(), Optional.empty());

    /** The status is {@code WAITING}, {@code STALE} or {@code ERROR}. */
    public record Obstacle(Status status, String reason, Location location) {}
}
