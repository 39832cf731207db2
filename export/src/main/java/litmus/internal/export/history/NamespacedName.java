package litmus.internal.export.history;

import litmus.internal.source.Part;

/** A simple name in one of Java's three name spaces. Within a file it has one {@link NameTarget}. */
public record NamespacedName(Part.Kind kind, String name) {}
