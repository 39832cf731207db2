package litmus.internal.picture;

import java.util.List;
import litmus.internal.heap.HeapSnapshot.Content;

/**
 * A frame or an object, where one picture has it.
 *
 * @param id the frame's or the object's. A frame and an object may have the same.
 * @param title empty for a row of a two-dimensional array, which has no title bar
 */
record Figure(int id, Look look, Rect bounds, String title, List<Compartment> compartments) {
    /** The height of a title bar, and of a row. */
    static final int LINE = 20;

    enum Look {
        FRAME,
        RUNNING_FRAME,
        OBJECT,
        COLLECTION;

        boolean isFrame() {
            return this == FRAME || this == RUNNING_FRAME;
        }
    }

    /**
     * A name and its value.
     *
     * @param isStacked whether the name is small and above the value, and not beside it
     * @param exit the side of the box through which an arrow leaves
     */
    record Compartment(String name, Rect nameArea, Content content, Rect valueArea, boolean isStacked, Heading exit) {
        /** On the grid, in the middle of the value's first line. */
        Arrow.Point dot() {
            return new Arrow.Point(
                    Math.floorDiv(valueArea.centreX() + Rect.GRID / 2 - 1, Rect.GRID) * Rect.GRID,
                    valueArea.y() + LINE / 2);
        }
    }
}
