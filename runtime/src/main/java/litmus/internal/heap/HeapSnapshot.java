package litmus.internal.heap;

import java.util.List;

/**
 * Some variables, and the objects that they lead to, at one moment. It holds only text and numbers.
 *
 * @param frames the outermost first
 * @param objects the nearest to a variable first. A reference to an object that is not here has been folded.
 */
public record HeapSnapshot(List<Frame> frames, List<Box> objects) {
    /** The id of the frame that stands for the middle of a deep recursion. */
    public static final int FOLDED_FRAMES = -1;

    /** The variables of one call. Its id is the same in every snapshot. */
    public record Frame(int id, String title, List<Slot> variables) {}

    /**
     * One object. Its id counts from 1, and is the same in every snapshot by one recorder.
     *
     * @param text the whole state of an object that has neither fields nor elements, or else empty
     * @param elements the first of its elements or entries
     * @param omitted how many fields and elements were left out
     */
    public record Box(
            int id, ObjectKind kind, String label, String text, List<Slot> fields, List<Slot> elements, int omitted) {}

    /** A variable, a field, an element or an entry. Only an entry's key is ever a reference. */
    public record Slot(Content key, Content value) {}

    /**
     * What a slot holds.
     *
     * @param text the value, or the type of the object that it refers to
     * @param target the id of that object, or 0 for a value or null
     */
    public record Content(String text, int target) {
        public static Content of(String text) {
            return new Content(text, 0);
        }

        public boolean isReference() {
            return target != 0;
        }
    }
}
