package litmus.internal.picture;

import static java.util.Objects.requireNonNull;
import static litmus.internal.picture.Figure.LINE;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.picture.LinkRoles.Role;
import litmus.internal.picture.SpanningForest.Edge;

/** Gives each object of a run one place: lists run across, trees run down, and what else an object holds is to its right. */
final class HeapLayout {
    /** A list goes on in a new line when the picture would be wider than this, which is about a notebook's width. */
    private static final int PAGE_WIDTH = 860;

    private static final int NARROWEST_LIST = 420;
    private static final int ARROW_GAP = 30;
    private static final int BOX_GAP = 20;
    private static final int ROOT_GAP = 40;
    private static final int MOST_LANES = 10;

    private final LinkRoles roles;
    private final SpanningForest forest;
    private final RowColumns frameColumns;
    private final Map<Integer, BoxShape> shapes = new HashMap<>();
    private final Map<Integer, Integer> firstSeen = new HashMap<>();
    private final Map<Integer, Integer> lastSeen = new HashMap<>();
    private final Map<Integer, Rect> places = new HashMap<>();

    HeapLayout(List<HeapSnapshot> snapshots) {
        roles = new LinkRoles(snapshots);
        forest = new SpanningForest(snapshots, roles);
        Map<Integer, Set<Box>> states = new LinkedHashMap<>();
        for (int index = 0; index < snapshots.size(); index++) {
            for (Box box : snapshots.get(index).objects()) {
                states.computeIfAbsent(box.id(), id -> new LinkedHashSet<>()).add(box);
                firstSeen.putIfAbsent(box.id(), index);
                lastSeen.put(box.id(), index);
            }
        }
        states.forEach((id, boxes) -> shapes.put(id, new BoxShape(List.copyOf(boxes), roles)));
        List<Frame> frames = snapshots.stream()
                .flatMap(heap -> heap.frames().stream())
                .distinct()
                .toList();
        frameColumns = RowColumns.fitting(
                frames.stream().flatMap(frame -> BoxLine.of(frame).stream()).toList(),
                frames.stream()
                        .mapToInt(frame -> TextWidths.of(frame.title()))
                        .max()
                        .orElse(0));

        int left = frameColumns.width()
                + gapFor(snapshots.stream()
                        .mapToLong(HeapLayout::variablesWithArrows)
                        .max()
                        .orElse(0));
        Cluster all = Cluster.EMPTY;
        for (int root : states.keySet().stream().map(forest::rootOf).distinct().toList()) {
            all = all.stack(arrange(root, PAGE_WIDTH - left), left, LINE, ROOT_GAP);
        }
        // The top row of a grid has its column numbers above its origin.
        all.members()
                .forEach(member -> places.put(
                        member.id(),
                        member.room().moved(0, -shape(member.id()).room().y())));
    }

    /** The frames from the top down, and then the objects. */
    List<Figure> figures(HeapSnapshot heap, boolean isRunning) {
        List<Figure> figures = new ArrayList<>();
        int top = 0;
        for (Frame frame : heap.frames()) {
            List<Figure.Compartment> rows = new ArrayList<>();
            for (BoxLine line : BoxLine.of(frame)) {
                rows.add(frameColumns.row(line, 0, top + LINE * (rows.size() + 1), LINE, Heading.RIGHT));
            }
            Rect bounds = new Rect(0, top, frameColumns.width(), LINE * (rows.size() + 1));
            boolean isInnermost = isRunning && figures.size() == heap.frames().size() - 1;
            figures.add(new Figure(
                    frame.id(),
                    isInnermost ? Figure.Look.RUNNING_FRAME : Figure.Look.FRAME,
                    bounds,
                    frame.title(),
                    rows));
            top = bounds.bottom() + Rect.GRID;
        }
        for (Box box : heap.objects()) {
            Rect place = requireNonNull(places.get(box.id()));
            figures.add(shape(box.id()).figure(box, place.x(), place.y()));
        }
        return figures;
    }

    private static long variablesWithArrows(HeapSnapshot heap) {
        return heap.frames().stream()
                .flatMap(frame -> frame.variables().stream())
                .filter(variable -> variable.value().isReference())
                .count();
    }

    /** Wide enough for so many arrows to run down it side by side. */
    private static int gapFor(long arrows) {
        return ARROW_GAP + Rect.GRID * (int) Math.min(arrows, MOST_LANES);
    }

    private BoxShape shape(int id) {
        return requireNonNull(shapes.get(id));
    }

    private Cluster alone(int id) {
        return new Cluster(List.of(new Cluster.Member(
                id, shape(id).room(), requireNonNull(firstSeen.get(id)), requireNonNull(lastSeen.get(id)))));
    }

    /** An object and all that hang from it. */
    private Cluster arrange(int id, int width) {
        Cluster list = Cluster.EMPTY;
        int left = 0;
        int top = 0;
        for (Optional<Integer> node = Optional.of(id); node.isPresent(); ) {
            List<Edge> edges = new ArrayList<>(forest.from(node.get()));
            Optional<Edge> next =
                    edges.stream().filter(edge -> edge.role() == Role.ACROSS).findFirst();
            next.ifPresent(edges::remove);
            edges.sort(Comparator.comparingInt(Edge::line));
            Cluster one = arrangeOne(node.get(), edges, width);
            if (left > 0 && left + one.bounds().width() > Math.max(width, NARROWEST_LIST)) {
                left = 0;
                top = list.bounds().bottom() + ROOT_GAP;
            }
            list = list.with(one.at(left, top));
            left += one.bounds().width() + ARROW_GAP;
            node = next.map(Edge::child);
        }
        return list;
    }

    private Cluster arrangeOne(int id, List<Edge> edges, int width) {
        List<Edge> down =
                edges.stream().filter(edge -> edge.role() == Role.DOWN).toList();
        List<Edge> others =
                edges.stream().filter(edge -> edge.role() != Role.DOWN).toList();
        Cluster head = shape(id).hasElementRows() ? withElements(id, others, width) : withParts(id, others, width);
        return down.isEmpty() ? head : withSubtrees(head, down, width);
    }

    /** What a node of a list holds goes below it, as does what there is no room for on the right. */
    private Cluster withParts(int id, List<Edge> edges, int width) {
        Cluster owner = alone(id);
        Rect room = owner.head();
        int right = room.right() + gapFor(edges.size() - 1L);
        boolean goBelow = roles.isListNode(shape(id).firstState()) || right >= width;
        Cluster parts = Cluster.EMPTY;
        for (Edge edge : edges) {
            parts = goBelow
                    ? parts.stack(arrange(edge.child(), width), 0, room.bottom() + ARROW_GAP, BOX_GAP)
                    : parts.stack(
                            arrange(edge.child(), width - right),
                            right,
                            LINE * (edges.get(0).line() + 1),
                            ARROW_GAP);
        }
        return owner.with(parts);
    }

    /** Each element lies level with its row. */
    private Cluster withElements(int id, List<Edge> edges, int width) {
        BoxShape shape = shape(id);
        int left = shape.room().right() + ARROW_GAP + Rect.GRID;
        List<BoxShape> rows = edges.stream().map(edge -> shape(edge.child())).toList();
        boolean isGrid =
                edges.stream().map(Edge::line).distinct().count() == edges.size() && BoxShape.joinIntoGrid(shape, rows);
        if (isGrid && edges.get(0).line() == 0) {
            rows.get(0).showColumnNumbers();
        }
        Cluster elements = Cluster.EMPTY;
        int top = LINE;
        for (int line = 0;
                !edges.isEmpty() && line <= edges.get(edges.size() - 1).line();
                line++) {
            Cluster ofLine = Cluster.EMPTY;
            for (Edge edge : edges) {
                if (edge.line() == line) {
                    ofLine = isGrid
                            ? alone(edge.child()).moved(left, top)
                            : ofLine.stack(arrange(edge.child(), width - left), left, top, BOX_GAP);
                }
            }
            int height = isGrid ? LINE : Math.max(LINE, ofLine.bounds().bottom() + BOX_GAP - top);
            shape.stretchRow(line, height);
            top += height;
            elements = elements.with(ofLine);
        }
        return alone(id).with(elements);
    }

    private Cluster withSubtrees(Cluster head, List<Edge> edges, int width) {
        int lanes = Rect.GRID * (int) Math.min((forest.crossLinks() + 3) / 4, 3);
        Cluster subtrees = Cluster.EMPTY;
        Rect roots = null;
        for (Edge edge : edges) {
            Cluster subtree = subtrees.beside(arrange(edge.child(), width), BOX_GAP + lanes);
            roots = roots == null ? subtree.head() : roots.union(subtree.head());
            subtrees = subtrees.with(subtree);
        }
        int centre = head.head().centreX() + leanOf(edges) * (head.head().width() + BOX_GAP) / 2;
        // A wide tree needs more height, or its arrows would be nearly level.
        int drop =
                lanes + Math.min(Rect.roundUp(ARROW_GAP + requireNonNull(roots).width() / 25.0), 3 * ARROW_GAP);
        return head.with(subtrees.moved(
                Rect.roundUp(centre - roots.centreX()), head.bounds().bottom() + drop));
    }

    /** An only child leans to the side that its link is on: -1 to the left, and 1 to the right. */
    private int leanOf(List<Edge> edges) {
        Box parent = shape(edges.get(0).parent()).firstState();
        List<BoxLine> lines = BoxLine.of(parent);
        List<Integer> links = IntStream.range(0, lines.size())
                .filter(index -> lines.get(index).isField() && roles.of(parent, lines.get(index)) == Role.DOWN)
                .boxed()
                .toList();
        return edges.size() > 1 || links.size() < 2
                ? 0
                : Integer.signum(2 * links.indexOf(edges.get(0).line()) - (links.size() - 1));
    }
}
