package litmus.internal.picture;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.heap.HeapSnapshot.Slot;
import litmus.internal.heap.ObjectKind;

/** A name and a value in a box. An entry whose key is an object takes two, so that none has more than one arrow. */
record BoxLine(String name, Content content, boolean isField) {
    static List<BoxLine> of(Frame frame) {
        return frame.variables().stream().map(BoxLine::ofField).toList();
    }

    static List<BoxLine> of(Box box) {
        List<BoxLine> lines = new ArrayList<>();
        if (box.kind() == ObjectKind.TEXT) {
            lines.add(new BoxLine("", Content.of(box.text()), true));
        }
        box.fields().forEach(field -> lines.add(ofField(field)));
        boolean hasObjectKeys =
                box.elements().stream().anyMatch(entry -> entry.key().isReference());
        for (Slot element : box.elements()) {
            if (hasObjectKeys) {
                lines.add(new BoxLine("key", element.key(), false));
                lines.add(new BoxLine("value", element.value(), false));
            } else {
                lines.add(new BoxLine(
                        box.kind() == ObjectKind.SET ? "" : element.key().text(), element.value(), false));
            }
        }
        if (box.omitted() > 0) {
            lines.add(new BoxLine(
                    "",
                    Content.of(HeapSnapshot.FOLDED + " " + box.omitted() + " more"),
                    !box.kind().hasElements()));
        }
        return lines;
    }

    private static BoxLine ofField(Slot slot) {
        return new BoxLine(slot.key().text(), slot.value(), true);
    }
}
