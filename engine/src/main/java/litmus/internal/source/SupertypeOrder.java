package litmus.internal.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** JShell takes one type at a time, and misjudges a sealed hierarchy while one of its supertypes is missing. */
public final class SupertypeOrder {
    private final Map<String, Part> types = new HashMap<>();
    private final Set<Part> visited = new HashSet<>();
    private final Set<Part> ordered = new LinkedHashSet<>();

    private SupertypeOrder() {}

    /** The parts in their own order, but with each type after those that it extends or implements. */
    public static List<Part> supertypesFirst(List<Part> parts) {
        SupertypeOrder hierarchy = new SupertypeOrder();
        parts.stream()
                .filter(part -> part.kind() == Part.Kind.TYPE)
                .forEach(type -> hierarchy.types.put(type.name(), type));
        parts.forEach(hierarchy::add);
        return List.copyOf(hierarchy.ordered);
    }

    private void add(Part part) {
        if (!visited.add(part)) {
            return;
        }
        if (part.kind() == Part.Kind.TYPE) {
            part.tokens().stream()
                    .takeWhile(token -> !token.is("{") && !token.is("permits"))
                    .dropWhile(token -> !token.is("extends") && !token.is("implements"))
                    .flatMap(token -> Stream.ofNullable(types.get(token.text())))
                    .forEach(this::add);
        }
        ordered.add(part);
    }
}
