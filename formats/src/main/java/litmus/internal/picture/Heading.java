package litmus.internal.picture;

/** The way in which an arrow goes. */
enum Heading {
    RIGHT(1, 0),
    DOWN(0, 1),
    LEFT(-1, 0),
    UP(0, -1);

    final int dx;
    final int dy;

    Heading(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    boolean isOpposite(Heading other) {
        return dx == -other.dx && dy == -other.dy;
    }
}
