package litmus.internal.maven;

import java.nio.file.Path;

/**
 * A file for the class path, or a POM that only leads to others.
 *
 * @param requested whether it was named, and not just needed by another
 * @param hasTestScope whether a POM has it for its tests alone
 */
public record Library(Coordinates coordinates, Path file, boolean requested, boolean hasTestScope) {}
