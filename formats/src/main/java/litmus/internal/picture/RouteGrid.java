package litmus.internal.picture;

import static litmus.internal.picture.Rect.GRID;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.PriorityQueue;
import java.util.stream.IntStream;
import litmus.internal.picture.Arrow.Point;

/** The grid points of one picture, with the boxes and arrows that take them, and the search for a cheap way between them. */
final class RouteGrid {
    // What an arrow pays.
    private static final int STEP = 100;
    private static final int BEND = 4 * STEP;
    private static final int CROSSING = 5 * STEP;
    /** Right next to a box, a crossing would hide an arrow's head. */
    private static final int CROSSING_A_HEAD = 3 * CROSSING;

    private static final int BESIDE_A_BOX = STEP / 3;
    /** Arrows to one object can share a way without misleading anyone. */
    private static final int SHARING = STEP;

    private static final int OVERLAP = 60 * STEP;
    private static final int MOST_FAN_OUT = 30;

    private static final Heading[] HEADINGS = Heading.values();
    /** With more arrows than this, those to one object run together, and a good way is taken without looking for the best. */
    private static final int CROWD = 40;

    private static final int HASTE = 3;
    /** Room around the boxes. On the right there is also a lane for every other box, for the edges of a graph. */
    private static final int MARGIN = 8 * GRID;

    private final Rect area;
    private final int columns;
    private final boolean isCrowded;
    /** By point, the id of the object whose box it is in, or -1 for a frame, or 0. */
    private final int[] boxes;
    /** By point, the target of the arrow that runs level through it, or 0. */
    private final int[] level;

    private final int[] upright;
    private final boolean[] nearSlant;

    // By state of the search, which is a point and the heading with which it was reached.
    private final int[] costs;
    private final int[] previous;

    RouteGrid(List<Figure> figures, int arrows) {
        isCrowded = arrows > CROWD;
        Rect all = figures.stream()
                .map(Figure::bounds)
                .reduce(Rect::union)
                .orElseThrow()
                .grown(MARGIN);
        // Nothing runs behind the frames.
        area = new Rect(0, all.y(), all.right() + figures.size() / 2 * GRID, all.height());
        columns = area.width() / GRID + 1;
        int points = columns * (area.height() / GRID + 1);
        boxes = new int[points];
        level = new int[points];
        upright = new int[points];
        nearSlant = new boolean[points];
        costs = new int[points * HEADINGS.length];
        previous = new int[costs.length];
        for (Figure figure : figures) {
            Rect box = figure.bounds();
            for (int y = box.y(); y <= box.bottom(); y += GRID) {
                Arrays.fill(
                        boxes,
                        indexOf(box.x(), y),
                        indexOf(box.right(), y) + 1,
                        figure.look().isFrame() ? -1 : figure.id());
            }
        }
    }

    /** Marks a level or upright line as taken by an arrow to the target. */
    void take(Point from, Point to, int target) {
        int[] taken = from.y() == to.y() ? level : upright;
        pointsOf(from, to).forEach(point -> taken[point] = target);
    }

    void takeSlant(Point from, Point to) {
        pointsOf(from, to).forEach(point -> nearSlant[point] = true);
    }

    /** Whether the line, between its ends, touches no box and runs along no arrow to another target. */
    boolean isFree(Point from, Point to, int target) {
        if (!area.contains(from.x(), from.y()) || !area.contains(to.x(), to.y())) {
            return false;
        }
        int[] taken = from.y() == to.y() ? level : upright;
        return pointsOf(from, to).allMatch(point -> taken[point] == 0 || taken[point] == target || boxes[point] != 0)
                && pointsOf(from, to)
                        .filter(point -> point != indexOf(from.x(), from.y()) && point != indexOf(to.x(), to.y()))
                        .allMatch(point -> boxes[point] == 0);
    }

    boolean isInBox(Point point) {
        return boxes[indexOf(point.x(), point.y())] != 0;
    }

    /** The corners of the cheapest way from the edge of one box to the edge of the target, with both ends. */
    List<Point> search(Point start, Heading exit, Figure target) {
        Arrays.fill(costs, Integer.MAX_VALUE);
        // The estimate of the whole way is in the upper half, and the state in the lower.
        PriorityQueue<Long> open = new PriorityQueue<>();
        int first = stateOf(start, exit);
        costs[first] = 0;
        BitSet isDone = new BitSet();
        boolean leavesTarget = target.bounds().contains(start.x(), start.y());
        open.add((long) first);
        while (true) {
            int state = open.remove().intValue();
            Point here = pointOf(state / HEADINGS.length);
            Heading came = HEADINGS[state % HEADINGS.length];
            if (state != first && isInBox(here)) {
                return cornersUpTo(state, first);
            }
            if (isDone.get(state)) {
                continue;
            }
            isDone.set(state);
            for (Heading heading : HEADINGS) {
                Point next = here.next(heading);
                if (heading.isOpposite(came)
                        || (state == first && heading != exit)
                        || !area.contains(next.x(), next.y())) {
                    continue;
                }
                int price =
                        isInBox(next) ? priceOfEntry(next, heading, target) : priceOfStep(next, heading, target.id());
                int reached = stateOf(next, heading);
                int cost =
                        costs[state] + price + (heading == came ? 0 : priceOfBend(here, heading, start, target.id()));
                // A loop back into the same side of its own box would be too small to see.
                boolean isTightLoop = leavesTarget && heading.isOpposite(exit) && isInBox(next);
                if (price >= 0 && cost < costs[reached] && !isDone.get(reached) && !isTightLoop) {
                    costs[reached] = cost;
                    previous[reached] = state;
                    open.add((long) (cost + distance(next, target.bounds())) << 32 | reached);
                }
            }
        }
    }

    private int priceOfStep(Point to, Heading heading, int target) {
        int point = indexOf(to.x(), to.y());
        int along = (heading.dy == 0 ? level : upright)[point];
        int across = (heading.dy == 0 ? upright : level)[point];
        int side = heading.dy == 0 ? columns : 1;
        boolean isBesideBox = hasBoxAt(point, side);
        boolean isBeforeBox = hasBoxAt(point, heading.dy == 0 ? 1 : columns);
        if (along == target && isCrowded) {
            return STEP / 2;
        }
        return STEP
                + (along == 0 ? 0 : along == target ? SHARING : OVERLAP)
                + (across == 0 ? 0 : isBesideBox || isBeforeBox ? CROSSING_A_HEAD : CROSSING)
                + (nearSlant[point] ? CROSSING : 0)
                + (isBesideBox ? BESIDE_A_BOX : 0);
    }

    private boolean hasBoxAt(int point, int offset) {
        return (point >= offset && boxes[point - offset] != 0)
                || (point + offset < boxes.length && boxes[point + offset] != 0);
    }

    /** Arrows from the rows of one box fan out without crossing if they turn down as late, and up as early, as they can. */
    private int priceOfBend(Point at, Heading heading, Point start, int target) {
        int point = indexOf(at.x(), at.y());
        int along = (heading.dy == 0 ? level : upright)[point];
        int gone = Math.min(Math.abs(at.x() - start.x()) / GRID, MOST_FAN_OUT);
        return BEND
                + (along == 0 || along == target ? 0 : OVERLAP)
                + (heading == Heading.DOWN ? MOST_FAN_OUT - gone : heading == Heading.UP ? gone : 0);
    }

    /** Negative where an arrow may not end. One that ends far from the title would seem to point at a field or an element. */
    private int priceOfEntry(Point at, Heading heading, Figure target) {
        Rect box = target.bounds();
        boolean isLevel = heading.dy == 0;
        int along = isLevel ? at.y() - box.y() : at.x() - box.x();
        if (!box.contains(at.x(), at.y()) || along == 0 || along == (isLevel ? box.height() : box.width())) {
            return -1;
        }
        boolean isCollection = target.look() == Figure.Look.COLLECTION;
        if (target.title().isEmpty()) {
            // Only the left end of a grid's row is surely its own.
            return heading == Heading.RIGHT && along == box.height() - GRID ? STEP : -1;
        }
        int best = isLevel ? GRID : isCollection ? 2 * GRID : box.width() / 2;
        int steps = Math.abs(along - best) / GRID;
        int side = switch (heading) {
            case RIGHT -> 0;
            case DOWN -> 2 * STEP;
            case LEFT, UP -> 4 * STEP;
        };
        return STEP + side + steps * (isCollection ? 3 * STEP / 2 : isLevel ? 11 * STEP / 10 : STEP / 2);
    }

    private int distance(Point from, Rect to) {
        int level = Math.max(0, Math.max(to.x() - from.x(), from.x() - to.right()));
        int upright = Math.max(0, Math.max(to.y() - from.y(), from.y() - to.bottom()));
        return (level + upright) / GRID * STEP * (isCrowded ? HASTE : 1);
    }

    private List<Point> cornersUpTo(int last, int first) {
        List<Point> corners = new ArrayList<>(List.of(pointOf(last / HEADINGS.length)));
        for (int state = last; state != first; state = previous[state]) {
            int before = previous[state];
            if (before == first || before % HEADINGS.length != state % HEADINGS.length) {
                corners.add(pointOf(before / HEADINGS.length));
            }
        }
        Collections.reverse(corners);
        return corners;
    }

    /** The nearest grid points, from end to end. */
    private IntStream pointsOf(Point from, Point to) {
        int steps = Math.max(1, Math.max(Math.abs(to.x() - from.x()), Math.abs(to.y() - from.y())) / GRID);
        return IntStream.rangeClosed(0, steps)
                .map(step -> indexOf(
                        from.x() + (to.x() - from.x()) * step / steps + GRID / 2,
                        from.y() + (to.y() - from.y()) * step / steps + GRID / 2));
    }

    @SuppressWarnings("EnumOrdinal") // The order of the headings does not matter.
    private int stateOf(Point point, Heading heading) {
        return indexOf(point.x(), point.y()) * HEADINGS.length + heading.ordinal();
    }

    private int indexOf(int x, int y) {
        return (y - area.y()) / GRID * columns + x / GRID;
    }

    private Point pointOf(int index) {
        return new Point(index % columns * GRID, area.y() + index / columns * GRID);
    }
}
