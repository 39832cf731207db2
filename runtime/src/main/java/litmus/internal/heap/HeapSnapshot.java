package litmus.internal.heap;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Some variables, and the objects that they lead to, at one moment. It holds only text and numbers.
 *
 * @param frames the outermost first
 * @param objects the nearest to a variable first. Every reference leads to one of them.
 * @param isFolded whether there was no room for some references, which are then the text {@link #FOLDED}
 */
public record HeapSnapshot(List<Frame> frames, List<Box> objects, boolean isFolded) {
    public static final String FOLDED = "…";

    /** The id of the frame that stands for the middle of a deep recursion. */
    public static final int FOLDED_FRAMES = -1;

    public Map<Integer, Box> objectsById() {
        return objects.stream().collect(Collectors.toMap(Box::id, box -> box));
    }

    /** The variables of one call. Its id is the same in every snapshot. */
    public record Frame(int id, String title, List<Slot> variables) {}

    /**
     * One object. Its id counts from 1, and is the same in every snapshot by one recorder.
     *
     * @param text the whole state of an object that has neither fields nor elements, or else empty
     * @param links the names of the fields that could hold an object of its own class, such as next, left and right
     * @param elements the first of its elements or entries
     * @param omitted how many fields and elements were left out
     */
    public record Box(
            int id,
            ObjectKind kind,
            String label,
            String text,
            List<Slot> fields,
            List<String> links,
            List<Slot> elements,
            int omitted) {}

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
