package litmus.internal.picture;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Rectangle;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import litmus.internal.heap.HeapRecorder;
import litmus.internal.heap.HeapRecorder.Scope;
import litmus.internal.heap.HeapSnapshot;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

@SuppressWarnings("UnusedVariable")
class SceneTest {
    private static final int SEEDS = Integer.getInteger("litmus.seeds", 15);

    static class Node {
        @Nullable
        Object item;

        @Nullable
        Node next;
    }

    static class TwoWay {
        @Nullable
        TwoWay there;

        @Nullable
        TwoWay hither;
    }

    static class Tree {
        @Nullable
        Tree parent;

        @Nullable
        Tree left;

        @Nullable
        Tree right;

        @Nullable
        Object item;
    }

    static class Vertex {
        final List<Vertex> others = new ArrayList<>();
    }

    private final HeapRecorder recorder = new HeapRecorder();

    private HeapSnapshot snapshot(Object... values) {
        Map<String, @Nullable Object> variables = new LinkedHashMap<>();
        Stream.of(values).forEach(value -> variables.put("v" + variables.size(), value));
        return recorder.snapshot(List.of(new Scope(0, "Variables", variables)));
    }

    /** By id, from 1. */
    private static List<Rect> places(Scene scene) {
        return scene.figures().stream()
                .filter(figure -> !figure.look().isFrame())
                .sorted(Comparator.comparingInt(Figure::id))
                .map(Figure::bounds)
                .toList();
    }

    private List<Rect> placesOf(Object... values) {
        return places(Scene.of(List.of(snapshot(values)), false).get(0));
    }

    private static Node list(int length) {
        Node head = new Node();
        head.next = length == 1 ? null : list(length - 1);
        return head;
    }

    @Test
    void aListRunsAcrossEvenIfAVariableHoldsItsMiddle() {
        Node head = list(3);

        List<Rect> places = placesOf(requireNonNull(head.next), head);

        assertThat(places).extracting(Rect::y).containsOnly(places.get(0).y());
        assertThat(List.of(places.get(1).x(), places.get(0).x(), places.get(2).x()))
                .isSorted();
    }

    @Test
    void aDoublyLinkedListRunsAcrossWhateverItsFieldsAreCalled() {
        List<TwoWay> nodes = List.of(new TwoWay(), new TwoWay(), new TwoWay());
        for (int index = 1; index < nodes.size(); index++) {
            nodes.get(index - 1).there = nodes.get(index);
            nodes.get(index).hither = nodes.get(index - 1);
        }

        Scene scene = Scene.of(List.of(snapshot(nodes.get(0))), false).get(0);

        assertThat(scene.arrows())
                .hasSize(5)
                .allSatisfy(arrow -> assertThat(arrow.points())
                        .extracting(Arrow.Point::y)
                        .containsOnly(arrow.tip().y()));
    }

    @Test
    void aTreeRunsDownAndAnOnlyChildKeepsItsSide() {
        Tree root = new Tree();
        root.right = new Tree();
        root.right.parent = root;
        root.right.left = new Tree();

        List<Rect> places = placesOf(root);

        assertThat(places.get(1).y()).isGreaterThan(places.get(0).bottom());
        assertThat(places.get(1).x())
                .isGreaterThan(places.get(0).x())
                .isGreaterThan(places.get(2).x());
    }

    @Test
    void theRowsOfATwoDimensionalArrayMakeAGrid() {
        List<Rect> rows =
                placesOf((Object) new int[][] {{1, 2}, {1000, 4}, {5, 6}}).subList(1, 4);

        assertThat(rows).extracting(Rect::right).containsOnly(rows.get(0).right());
        assertThat(rows.get(1).y()).isEqualTo(rows.get(0).bottom());
        assertThat(rows.get(2).y()).isEqualTo(rows.get(1).bottom());
    }

    @Test
    void aLongListAndADenseGraphFitThePage() {
        List<Vertex> graph = Stream.generate(Vertex::new).limit(12).toList();
        graph.forEach(vertex -> vertex.others.addAll(graph));

        for (Object value : List.of(list(500), graph.get(0))) {
            assertThat(Scene.of(List.of(snapshot(value)), false).get(0).bounds().width())
                    .isLessThan(900);
        }
    }

    @Test
    void aNodeThatIsPutInLaterHasItsPlaceKept() {
        Node head = list(2);
        Node middle = new Node();
        HeapSnapshot before = snapshot(head);
        middle.next = head.next;
        HeapSnapshot meanwhile = snapshot(head, middle);
        head.next = middle;

        List<Rect> places = places(
                Scene.of(List.of(before, meanwhile, snapshot(head)), true).get(1));

        assertThat(List.of(places.get(0).x(), places.get(2).x(), places.get(1).x()))
                .isSorted()
                .doesNotHaveDuplicates();
    }

    @Test
    void objectsThatNeverMeetShareAPlace() {
        List<HeapSnapshot> steps =
                Stream.generate(() -> snapshot(new Node())).limit(50).toList();

        assertThat(Scene.of(steps, true).stream().map(SceneTest::places).distinct())
                .hasSize(1);
    }

    @Test
    void inAnyRunBoxesStayApartAndInPlaceAndArrowsGoRoundThem() {
        for (int seed = 0; seed < SEEDS; seed++) {
            Random random = new Random(seed);
            List<Object> pool = Stream.generate(() -> someObject(random))
                    .limit(3 + random.nextInt(22))
                    .toList();
            List<HeapSnapshot> steps = new ArrayList<>();
            for (int step = 0; step < 6; step++) {
                for (int change = 0; change < pool.size(); change++) {
                    change(pool, random);
                }
                steps.add(snapshot(pool.get(0), pool.get(1), pool.get(random.nextInt(pool.size()))));
            }
            Map<Integer, Arrow.Point> corners = new HashMap<>();
            for (Scene scene : Scene.of(steps, true)) {
                checkBoxes(scene, corners, "seed " + seed);
                checkArrows(scene, "seed " + seed);
            }
        }
    }

    private static Object someObject(Random random) {
        return switch (random.nextInt(12)) {
            case 0, 1, 2 -> new Node();
            case 3, 4, 5 -> new Tree();
            case 6, 7 -> new Vertex();
            case 8 -> new Object[random.nextInt(4)];
            case 9 -> new int[1 + random.nextInt(3)][random.nextInt(40)];
            case 10 -> new LinkedHashMap<>();
            default -> new ArrayList<>();
        };
    }

    @SuppressWarnings("unchecked")
    private static void change(List<Object> pool, Random random) {
        Object object = pool.get(random.nextInt(pool.size()));
        Object any = random.nextInt(4) == 0 ? "x".repeat(random.nextInt(30)) : pool.get(random.nextInt(pool.size()));
        List<Object> alike = pool.stream().filter(object.getClass()::isInstance).toList();
        Object same = alike.get(random.nextInt(alike.size()));
        if (object instanceof Node node) {
            node.next = (Node) same;
            node.item = random.nextBoolean() ? any : null;
        } else if (object instanceof Tree tree) {
            switch (random.nextInt(4)) {
                case 0 -> tree.left = (Tree) same;
                case 1 -> tree.right = (Tree) same;
                case 2 -> tree.parent = (Tree) same;
                default -> tree.item = any instanceof int[][] grid ? grid[grid.length - 1] : any;
            }
        } else if (object instanceof Vertex vertex) {
            vertex.others.add((Vertex) same);
        } else if (object instanceof int[][] grid) {
            grid[random.nextInt(grid.length)] = random.nextBoolean() ? grid[0] : new int[random.nextInt(5)];
        } else if (object instanceof Object[] array && array.length > 0) {
            array[random.nextInt(array.length)] = any;
        } else if (object instanceof Map<?, ?> map) {
            ((Map<Object, Object>) map).put(any instanceof Node ? any : random.nextInt(3), any);
        } else if (object instanceof List<?> list) {
            ((List<Object>) list).add(0, any);
        }
    }

    private static void checkBoxes(Scene scene, Map<Integer, Arrow.Point> corners, String seed) {
        for (Figure figure : scene.figures()) {
            Rect box = figure.bounds();
            Arrow.Point corner = new Arrow.Point(box.x(), box.y());
            assertThat(corners.computeIfAbsent(figure.id(), id -> corner))
                    .as(seed)
                    .isEqualTo(corner);
            assertThat(scene.figures().stream()
                            .map(Figure::bounds)
                            .filter(other -> insideOf(box).intersects(insideOf(other))))
                    .as(seed)
                    .hasSize(1);
            for (Figure.Compartment each : figure.compartments()) {
                assertThat(TextWidths.of(each.content()))
                        .as(seed)
                        .isLessThanOrEqualTo(each.valueArea().width());
            }
        }
    }

    private static void checkArrows(Scene scene, String seed) {
        assertThat(scene.arrows()).as(seed).hasSize((int) scene.figures().stream()
                .flatMap(figure -> figure.compartments().stream())
                .filter(compartment -> compartment.content().isReference())
                .count());
        for (Arrow arrow : scene.arrows()) {
            for (Figure figure : scene.figures()) {
                // The first stretch is from the dot to the edge of its own box.
                for (int index = 2; index < arrow.points().size(); index++) {
                    Arrow.Point from = arrow.points().get(index - 1);
                    Arrow.Point to = arrow.points().get(index);
                    assertThat(insideOf(figure.bounds()).intersectsLine(from.x(), from.y(), to.x(), to.y()))
                            .as("%s: %s through %s", seed, arrow, figure.bounds())
                            .isFalse();
                }
                assertThat(figure.bounds().contains(arrow.tip().x(), arrow.tip().y()))
                        .as("%s: %s to %s", seed, arrow, figure.bounds())
                        .isEqualTo(figure.id() == arrow.target());
            }
        }
    }

    private static Rectangle insideOf(Rect box) {
        return new Rectangle(box.x() + 1, box.y() + 1, box.width() - 2, box.height() - 2);
    }
}
