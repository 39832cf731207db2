package litmus.internal.picture;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.picture.LinkRoles.Role;

/** Chooses, of all the references to an object, the one that decides where it is drawn. */
final class SpanningForest {
    /** A reference in the line of the parent's box that has this index. */
    record Edge(int parent, int line, Role role, int child) {}

    private final LinkRoles roles;
    private final long crossLinks;
    private final Map<Integer, Edge> byChild = new HashMap<>();
    private final Map<Integer, List<Edge>> byParent = new HashMap<>();

    SpanningForest(List<HeapSnapshot> snapshots, LinkRoles roles) {
        this.roles = roles;
        // The most complete state comes first: a tree when it is built, or a list before it is reversed.
        List<List<Edge>> states = snapshots.stream()
                .map(this::edgesOf)
                .distinct()
                .sorted(Comparator.comparingLong(edges -> -edges.stream()
                        .filter(edge -> edge.role() != Role.BACK)
                        .map(edge -> List.of(edge.child(), edge.role()))
                        .distinct()
                        .count()))
                .toList();
        // So the last node of a list follows the one before it, and not the list's field "last".
        for (Set<Role> wanted : List.of(Set.of(Role.ACROSS, Role.DOWN), Set.of(Role.PLAIN), Set.of(Role.BACK))) {
            states.stream()
                    .flatMap(List::stream)
                    .filter(edge -> wanted.contains(edge.role()))
                    .forEach(this::adopt);
        }
        crossLinks = states.stream()
                .mapToLong(edges -> edges.stream()
                        .filter(edge -> (edge.role() == Role.DOWN || edge.role() == Role.BACK)
                                && !edge.equals(byChild.get(edge.child())))
                        .count())
                .max()
                .orElse(0);
    }

    /** The most links of trees, at any one time, that do not lead from a box to one that is drawn as its child. */
    long crossLinks() {
        return crossLinks;
    }

    boolean isRoot(int id) {
        return !byChild.containsKey(id);
    }

    /** In the order in which they were chosen. */
    List<Edge> from(int parent) {
        return byParent.getOrDefault(parent, List.of());
    }

    int rootOf(int id) {
        int root = id;
        for (Edge up = byChild.get(root); up != null; up = byChild.get(root)) {
            root = up.parent();
        }
        return root;
    }

    private void adopt(Edge edge) {
        if (isRoot(edge.child()) && rootOf(edge.parent()) != edge.child()) {
            byChild.put(edge.child(), edge);
            byParent.computeIfAbsent(edge.parent(), key -> new ArrayList<>()).add(edge);
        }
    }

    /** Variable by variable and nearest first, but a list or a tree is followed to its end from where it is first met. */
    private List<Edge> edgesOf(HeapSnapshot heap) {
        Map<Integer, Box> unvisited = new HashMap<>(heap.objectsById());
        List<Edge> edges = new ArrayList<>();
        heap.frames()
                .forEach(frame ->
                        frame.variables().forEach(slot -> follow(slot.value().target(), unvisited, edges)));
        return edges;
    }

    private void follow(int start, Map<Integer, Box> unvisited, List<Edge> edges) {
        Deque<Integer> sooner = new ArrayDeque<>(List.of(start));
        Deque<Integer> later = new ArrayDeque<>();
        while (!sooner.isEmpty() || !later.isEmpty()) {
            Box box = unvisited.remove(sooner.isEmpty() ? later.remove() : sooner.remove());
            if (box == null) {
                continue;
            }
            List<BoxLine> lines = BoxLine.of(box);
            for (int index = 0; index < lines.size(); index++) {
                Content content = lines.get(index).content();
                if (content.isReference()) {
                    Role role = roles.of(box, lines.get(index));
                    edges.add(new Edge(box.id(), index, role, content.target()));
                    (role == Role.ACROSS || role == Role.DOWN ? sooner : later).add(content.target());
                }
            }
        }
    }
}
