package litmus.internal.build;

import java.nio.file.Path;

/** A source file of a project, as it was when it was last read. */
public record ProjectSource(Path path, String text) {}
