package litmus.internal.picture;

import java.util.List;

/** A line through these points, from a dot to the edge of the object with the id {@code target}. */
record Arrow(List<Point> points, int target) {
    record Point(int x, int y) {
        Point next(Heading heading) {
            return new Point(x + heading.dx * Rect.GRID, y + heading.dy * Rect.GRID);
        }
    }

    Point tip() {
        return points.get(points.size() - 1);
    }
}
