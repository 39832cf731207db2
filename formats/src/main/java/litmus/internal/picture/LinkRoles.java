package litmus.internal.picture;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Slot;

/** Tells the fields that make a list from those that make a tree, and from those that lead back. */
final class LinkRoles {
    enum Role {
        /** The next node of a list. */
        ACROSS,
        /** A child in a tree, or the collection of a node's children or neighbours. */
        DOWN,
        /** The node before, or the parent. */
        BACK,
        /** An edge of a graph, whose vertices are drawn one below another, as in an adjacency list. */
        LOOSE,
        PLAIN
    }

    private static final Pattern BACKWARD_NAME = Pattern.compile("(?i)(prev|pred|parent|back).*|before|up");

    private record Field(String type, String name) {}

    private final Set<Field> backward = new HashSet<>();
    private final Set<Field> holdingOwnType = new HashSet<>();
    private final Set<Integer> collectionsOfChildren = new HashSet<>();

    private final Set<String> typesInTrees = new HashSet<>();
    private final GraphParts graphs;

    LinkRoles(List<HeapSnapshot> snapshots) {
        graphs = new GraphParts(snapshots);
        Set<List<Field>> mutual = new LinkedHashSet<>();
        for (HeapSnapshot heap : snapshots) {
            Map<Integer, Box> boxes = heap.objectsById();
            for (Box box : heap.objects()) {
                for (Slot field : box.fields()) {
                    Box target = boxes.get(field.value().target());
                    if (target != null && target.id() != box.id()) {
                        read(box, field.key().text(), target, mutual);
                    }
                }
            }
        }
        chooseBackward(mutual);
        for (HeapSnapshot heap : snapshots) {
            for (Box box : heap.objects()) {
                box.fields().stream()
                        .filter(field -> holdingOwnType.contains(
                                new Field(box.label(), field.key().text())))
                        .forEach(
                                field -> collectionsOfChildren.add(field.value().target()));
                if (forwardLinks(box) > 1) {
                    box.fields().stream()
                            .filter(field -> field.value().isReference()
                                    && box.links().contains(field.key().text()))
                            .forEach(field -> typesInTrees.add(field.value().text()));
                }
            }
        }
    }

    Role of(Box box, BoxLine line) {
        if (graphs.leadsToVertex(box, line.content())
                || (graphs.isVertex(box) && box.links().contains(line.name()))) {
            return Role.LOOSE;
        }
        if (!line.isField()) {
            return holdsChildren(box) ? Role.DOWN : Role.PLAIN;
        }
        if (holdingOwnType.contains(new Field(box.label(), line.name()))) {
            return Role.DOWN;
        }
        if (!box.links().contains(line.name())) {
            return Role.PLAIN;
        }
        return isBackward(box, line.name()) ? Role.BACK : isListNode(box) ? Role.ACROSS : Role.DOWN;
    }

    /** A node of a tree may have one link too, as a minus sign has in an expression. */
    boolean isListNode(Box box) {
        return forwardLinks(box) == 1 && !typesInTrees.contains(box.label()) && !graphs.isVertex(box);
    }

    private long forwardLinks(Box box) {
        return box.links().stream().filter(name -> !isBackward(box, name)).count();
    }

    boolean holdsChildren(Box box) {
        return box.kind().hasElements() && collectionsOfChildren.contains(box.id());
    }

    private boolean isBackward(Box box, String name) {
        // A chain of scopes, each with only a parent, is still a list.
        return backward.contains(new Field(box.label(), name))
                || (BACKWARD_NAME.matcher(name).matches()
                        && (box.links().size() > 1
                                || holdingOwnType.stream()
                                        .anyMatch(field -> field.type().equals(box.label()))));
    }

    /** Notes a collection of the box's own type, and each pair of fields of which one leads straight back along the other. */
    private void read(Box box, String name, Box target, Set<List<Field>> mutual) {
        Field field = new Field(box.label(), name);
        if (!graphs.isVertex(box)
                && target.elements().stream()
                        .anyMatch(element -> element.value().isReference()
                                && element.value().text().equals(box.label()))) {
            holdingOwnType.add(field);
        }
        for (Slot other : target.fields()) {
            String otherName = other.key().text();
            if (other.value().target() == box.id()
                    && box.links().contains(name)
                    && box.links().indexOf(name) < box.links().indexOf(otherName)) {
                mutual.add(List.of(field, new Field(box.label(), otherName)));
            }
        }
    }

    /** A parent answers both left and right. Of two fields that answer only each other, the name or the order decides. */
    private void chooseBackward(Set<List<Field>> pairs) {
        for (List<Field> pair : pairs) {
            if (pair.stream()
                    .noneMatch(field -> BACKWARD_NAME.matcher(field.name()).matches())) {
                boolean firstAnswersMore = pairs.stream()
                                .filter(other -> other.contains(pair.get(0)))
                                .count()
                        > pairs.stream()
                                .filter(other -> other.contains(pair.get(1)))
                                .count();
                backward.add(pair.get(firstAnswersMore ? 0 : 1));
            }
        }
    }
}
