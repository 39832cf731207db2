package litmus.internal.picture;

/** A rectangle, in pixels. A box's edges are multiples of {@link #GRID}, and arrows run along those lines. */
record Rect(int x, int y, int width, int height) {
    static final int GRID = 10;

    static int roundUp(double length) {
        return (int) Math.ceil(length / GRID) * GRID;
    }

    int right() {
        return x + width;
    }

    int bottom() {
        return y + height;
    }

    int centreX() {
        return x + width / 2;
    }

    Rect moved(int right, int down) {
        return new Rect(x + right, y + down, width, height);
    }

    Rect grown(int margin) {
        return new Rect(x - margin, y - margin, width + 2 * margin, height + 2 * margin);
    }

    Rect union(Rect other) {
        int left = Math.min(x, other.x);
        int top = Math.min(y, other.y);
        return new Rect(left, top, Math.max(right(), other.right()) - left, Math.max(bottom(), other.bottom()) - top);
    }

    /** Its edges count. */
    boolean contains(int pointX, int pointY) {
        return pointX >= x && pointX <= right() && pointY >= y && pointY <= bottom();
    }
}
