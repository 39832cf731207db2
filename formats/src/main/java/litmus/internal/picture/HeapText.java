package litmus.internal.picture;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.heap.HeapRecorder;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.heap.HeapSnapshot.Frame;
import litmus.internal.heap.HeapSnapshot.Slot;
import litmus.internal.heap.ObjectKind;
import litmus.internal.report.Visible;

/** A snapshot in words, for the prompt and for a screen reader. An object goes by a number, as in {@code next → #2}. */
final class HeapText {
    static final String FOLD_NOTE = HeapSnapshot.FOLDED + " is a reference beyond the first "
            + HeapRecorder.MOST_OBJECTS + " objects or " + HeapRecorder.MOST_REFERENCES + " arrows.";

    private HeapText() {}

    /** A line for each variable, and then for each object. */
    static String ofVariables(HeapSnapshot heap) {
        Stream<String> variables = heap.frames().stream()
                .flatMap(frame -> frame.variables().stream())
                .map(HeapText::of);
        return Stream.concat(variables, objectLines(heap).stream())
                .map(Visible::line)
                .collect(joining("\n"));
    }

    /** A line for each frame, and then for each object. */
    static List<String> lines(HeapSnapshot heap) {
        return Stream.concat(heap.frames().stream().map(HeapText::of), objectLines(heap).stream())
                .map(Visible::line)
                .toList();
    }

    /** The lines of the frames and objects that are new or have changed, less that of a cell with no variables. */
    static List<String> changes(HeapSnapshot heap, HeapSnapshot before) {
        return Stream.concat(
                        heap.frames().stream()
                                .filter(frame -> !before.frames().contains(frame)
                                        && (frame.id() != 0
                                                || !frame.variables().isEmpty()))
                                .map(HeapText::of),
                        heap.objects().stream()
                                .filter(box -> !before.objects().contains(box))
                                .map(HeapText::of))
                .map(Visible::line)
                .toList();
    }

    static String cut(String text, int limit) {
        return text.codePointCount(0, text.length()) <= limit
                ? text
                : text.substring(0, text.offsetByCodePoints(0, limit)) + HeapSnapshot.FOLDED;
    }

    private static List<String> objectLines(HeapSnapshot heap) {
        Stream<String> objects =
                heap.objects().stream().sorted(Comparator.comparingInt(Box::id)).map(HeapText::of);
        return Stream.concat(objects, heap.isFolded() ? Stream.of(FOLD_NOTE) : Stream.empty())
                .toList();
    }

    private static String of(Frame frame) {
        return frame.title()
                + (frame.variables().isEmpty() ? "" : ": ")
                + frame.variables().stream().map(HeapText::of).collect(joining(", "));
    }

    private static String of(Box box) {
        List<String> parts = new ArrayList<>();
        if (!box.text().isEmpty()) {
            parts.add(box.text());
        }
        box.fields().forEach(field -> parts.add(of(field)));
        box.elements().forEach(element -> parts.add(box.kind() == ObjectKind.MAP ? of(element) : of(element.value())));
        if (box.omitted() > 0) {
            parts.add(HeapSnapshot.FOLDED + " " + box.omitted() + " more");
        }
        return "#" + box.id() + " " + box.label() + (parts.isEmpty() ? "" : ": " + String.join(", ", parts));
    }

    private static String of(Slot slot) {
        return of(slot.key()) + (slot.value().isReference() ? " → " : " = ") + of(slot.value());
    }

    private static String of(Content content) {
        return content.isReference() ? "#" + content.target() : content.text();
    }
}
