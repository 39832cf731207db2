package litmus.internal.picture;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.picture.Arrow.Point;
import litmus.internal.picture.Figure.Compartment;

/** Finds ways for the arrows that lead through no box. From one picture to the next, an arrow keeps its way if it can. */
final class ArrowRouter {
    /** An arrow that slants may go this many times as far sideways as down. */
    private static final int FLATTEST_SLANT = 12;

    /** A reference, whose arrow leaves its box at {@code edge}. */
    private record Wish(Point dot, Point edge, Heading exit, int target, boolean isFromFrame) {}

    private Map<Wish, List<Point>> earlier = Map.of();

    List<Arrow> route(List<Figure> figures) {
        Map<Integer, Figure> objects = new HashMap<>();
        List<Wish> wishes = new ArrayList<>();
        for (Figure figure : figures) {
            if (!figure.look().isFrame()) {
                objects.put(figure.id(), figure);
            }
            figure.compartments().stream()
                    .filter(compartment -> compartment.content().isReference())
                    .forEach(compartment -> wishes.add(wishOf(figure, compartment)));
        }
        if (wishes.isEmpty()) {
            return List.of();
        }
        Function<Wish, Figure> targets = wish -> requireNonNull(objects.get(wish.target()));
        // Short arrows first, so that those of a list run straight. The frames' come last, from the top down.
        wishes.sort(Comparator.comparingInt(wish -> wish.isFromFrame()
                ? Integer.MAX_VALUE
                : distance(wish.edge(), targets.apply(wish).bounds())));

        RouteGrid grid = new RouteGrid(figures, wishes.size());
        wishes.forEach(wish -> grid.take(wish.edge(), wish.edge().next(wish.exit()), wish.target()));
        Map<Wish, List<Point>> ways = new LinkedHashMap<>();
        for (Wish wish : wishes) {
            List<Point> old = earlier.get(wish);
            Optional<Point> slantsTo = slant(wish, targets.apply(wish), figures);
            if (slantsTo.isPresent()) {
                grid.takeSlant(wish.edge(), slantsTo.get());
                ways.put(wish, List.of(wish.edge(), slantsTo.get()));
            } else if (old != null && isStillFree(old, targets.apply(wish), grid)) {
                ways.put(wish, take(old, wish, grid));
            }
        }
        for (Wish wish : wishes) {
            ways.computeIfAbsent(
                    wish, key -> take(grid.search(wish.edge(), wish.exit(), targets.apply(wish)), wish, grid));
        }
        earlier = ways;
        return wishes.stream()
                .map(wish -> new Arrow(
                        Stream.concat(Stream.of(wish.dot()), requireNonNull(ways.get(wish)).stream())
                                .toList(),
                        wish.target()))
                .toList();
    }

    private static Wish wishOf(Figure figure, Compartment compartment) {
        Point dot = compartment.dot();
        Rect box = figure.bounds();
        Point edge = switch (compartment.exit()) {
            case RIGHT -> new Point(box.right(), dot.y());
            case LEFT -> new Point(box.x(), dot.y());
            case DOWN, UP -> new Point(dot.x(), box.bottom());
        };
        return new Wish(
                dot,
                edge,
                compartment.exit(),
                compartment.content().target(),
                figure.look().isFrame());
    }

    private static int distance(Point from, Rect to) {
        return Math.abs(from.x() - to.x()) + Math.abs(from.y() - to.y());
    }

    /** The top of a child, if a straight line from its parent's link comes near no other box. */
    private static Optional<Point> slant(Wish wish, Figure target, List<Figure> figures) {
        Point from = wish.edge();
        Rect box = target.bounds();
        int drop = box.y() - from.y();
        boolean isRightBelow = Math.abs(box.centreX() - from.x()) <= Rect.GRID;
        Point to = new Point(isRightBelow ? from.x() : box.centreX(), box.y());
        if (wish.exit() != Heading.DOWN
                || target.title().isEmpty()
                || drop <= 0
                || Math.abs(to.x() - from.x()) > FLATTEST_SLANT * drop) {
            return Optional.empty();
        }
        List<Rect> others = figures.stream()
                .map(Figure::bounds)
                .filter(other -> !other.equals(box) && !other.contains(from.x(), from.y()))
                .map(other -> other.grown(Rect.GRID / 2))
                .toList();
        int steps = Math.max(drop, Math.abs(to.x() - from.x())) / 3;
        for (int step = 0; step <= steps; step++) {
            int x = from.x() + (to.x() - from.x()) * step / steps;
            int y = from.y() + drop * step / steps;
            if (others.stream().anyMatch(other -> other.contains(x, y))) {
                return Optional.empty();
            }
        }
        return Optional.of(to);
    }

    private static boolean isStillFree(List<Point> way, Figure target, RouteGrid grid) {
        for (int index = 1; index < way.size(); index++) {
            Point from = way.get(index - 1);
            Point to = way.get(index);
            if ((from.x() != to.x() && from.y() != to.y())
                    || !grid.isFree(from, to, target.id())
                    || (index > 1 && grid.isInBox(from))) {
                return false;
            }
        }
        Point tip = way.get(way.size() - 1);
        return target.bounds().contains(tip.x(), tip.y());
    }

    private static List<Point> take(List<Point> way, Wish wish, RouteGrid grid) {
        for (int index = 1; index < way.size(); index++) {
            grid.take(way.get(index - 1), way.get(index), wish.target());
        }
        return way;
    }
}
