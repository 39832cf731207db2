package litmus.internal.export.text;

import litmus.internal.source.Part;

/** A simple name in one of Java's three name spaces. Within a file it has one meaning. */
public record NamespacedName(Part.Kind kind, String name) {}
