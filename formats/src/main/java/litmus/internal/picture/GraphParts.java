package litmus.internal.picture;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;

/**
 * Finds graphs: objects of one type, each with a collection of others, that do not make a tree. The collection may hold
 * the neighbours themselves, or edges that lead to them.
 */
final class GraphParts {
    /** By the id of a collection of neighbours or of an edge, the type of the vertices. */
    private final Map<Integer, String> vertexTypes = new HashMap<>();

    GraphParts(List<HeapSnapshot> snapshots) {
        Map<Integer, String> candidates = new HashMap<>();
        Set<String> graphs = new HashSet<>();
        for (HeapSnapshot heap : snapshots) {
            Map<Integer, Box> boxes = heap.objectsById();
            Set<Integer> seenParts = new HashSet<>();
            Set<Integer> reached = new HashSet<>();
            for (Box vertex : heap.objects()) {
                for (Box part : partsOf(vertex, boxes)) {
                    if (seenParts.add(part.id())) {
                        candidates.put(part.id(), vertex.label());
                        for (Box neighbour : targetsOf(part, boxes)) {
                            if (neighbour.label().equals(vertex.label())
                                    && neighbour.id() != vertex.id()
                                    && !reached.add(neighbour.id())) {
                                graphs.add(vertex.label());
                            }
                        }
                    }
                }
            }
        }
        candidates.forEach((part, type) -> {
            if (graphs.contains(type)) {
                vertexTypes.put(part, type);
            }
        });
    }

    boolean isVertex(Box box) {
        return vertexTypes.containsValue(box.label());
    }

    boolean leadsToVertex(Box box, Content content) {
        return content.isReference() && content.text().equals(vertexTypes.get(box.id()));
    }

    /** The object's collections, and what they hold of other types than its own. */
    private static List<Box> partsOf(Box owner, Map<Integer, Box> boxes) {
        List<Box> parts = new ArrayList<>();
        for (Box collection : owner.kind().hasElements() ? List.<Box>of() : targetsOf(owner, boxes)) {
            if (collection.kind().hasElements()) {
                parts.add(collection);
                targetsOf(collection, boxes).stream()
                        .filter(held -> !held.label().equals(owner.label()))
                        .forEach(parts::add);
            }
        }
        return parts;
    }

    private static List<Box> targetsOf(Box box, Map<Integer, Box> boxes) {
        return BoxLine.of(box).stream()
                .flatMap(line -> Stream.ofNullable(boxes.get(line.content().target())))
                .toList();
    }
}
