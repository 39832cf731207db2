package litmus.internal.heap;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes a value on one short line. */
final class OneLineText {
    private static final int DEEPEST = 4;

    private final StringBuilder out = new StringBuilder();
    private final List<Object> open = new ArrayList<>();
    private final int limit;

    private OneLineText(int limit) {
        this.limit = limit;
    }

    static String of(ObjectView view, int limit) {
        OneLineText text = new OneLineText(Math.max(limit, 1));
        text.write(view);
        return text.out.toString();
    }

    private void write(@Nullable Object value) {
        write(ObjectView.of(value));
    }

    private void write(ObjectView view) {
        switch (view.kind()) {
            case NULL -> out.append("null");
            case VALUE, TEXT -> writeCut(requireNonNull(view.value()));
            case OPAQUE -> out.append(view.type());
            case ARRAY, LIST, SET -> writeParts(view, "[", "]");
            case MAP -> writeParts(view, "{", "}");
            case RECORD -> writeParts(view, view.type() + "[", "]");
            case OBJECT -> writeParts(view, view.type() + "{", "}");
        }
    }

    private void writeCut(Object value) {
        // Half of a number would read as another number.
        int room = Math.max(limit - out.length(), value instanceof CharSequence ? 8 : 26);
        String text = JdkTexts.of(value, room + 1);
        if (text.length() <= room) {
            out.append(text);
        } else {
            int end = room - 2 - (Character.isLowSurrogate(text.charAt(room - 2)) ? 1 : 0);
            out.append(text, 0, end).append(value instanceof CharSequence ? "…\"" : "…");
        }
    }

    private void writeParts(ObjectView view, String start, String end) {
        out.append(start);
        int count = view.kind().hasElements() ? view.size() : view.fields().size();
        if (count > 0 && isFolded(view)) {
            out.append('…');
        } else {
            open.add(requireNonNull(view.value()));
            writeChildren(view, count);
            open.remove(open.size() - 1);
        }
        out.append(end);
    }

    private void writeChildren(ObjectView view, int count) {
        boolean hasElements = view.kind().hasElements();
        // An element and its comma take at least three characters.
        List<Child> children = hasElements ? view.unnamedElements(0, limit / 3 + 1) : view.fields();
        for (int index = 0; index < count; index++) {
            out.append(index == 0 ? "" : ", ");
            if (out.length() >= limit || index >= children.size()) {
                out.append('…');
                return;
            }
            Child child = children.get(index);
            if (view.kind() == ObjectKind.MAP) {
                write(child.key());
                out.append('=');
            } else if (!hasElements) {
                out.append(child.name()).append('=');
            }
            write(child.value());
        }
    }

    /** A node shows only that it has a next node. Records are written out, as their own {@code toString} does. */
    @SuppressWarnings("ReferenceEquality")
    private boolean isFolded(ObjectView view) {
        Object value = requireNonNull(view.value());
        return open.size() >= DEEPEST
                || open.stream()
                        .anyMatch(outer -> outer == value
                                || (view.kind() == ObjectKind.OBJECT && outer.getClass() == value.getClass()));
    }
}
