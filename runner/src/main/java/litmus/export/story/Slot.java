package litmus.export.story;

import litmus.source.Part;

/** A simple name in one of Java's three name spaces. Within a file it has one {@link Meaning}. */
public record Slot(Part.Kind kind, String name) {}
