package litmus.internal.trace;

import static java.util.Objects.requireNonNull;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.heap.Child;
import litmus.internal.heap.ObjectKind;
import litmus.internal.heap.ObjectView;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Writes the values of one trace. An object gets a number, as in {@code Node#2}, so that aliases can be told from copies. */
final class ValueTexts {
    private static final int LONGEST = 60;
    private static final int LONGEST_MESSAGE = 160;
    private static final int MOST_NUMBERED = 2_000;

    /** By type. They are searched from end to end, as a hash table would give the objects identity hashes. */
    private final Map<String, List<WeakReference<Object>>> numbered = new HashMap<>();

    String of(@Nullable Object value) {
        ObjectView view = ObjectView.of(value);
        if (value instanceof Throwable thrown) {
            return ofThrown(thrown);
        } else if (value != null && value.getClass().isHidden()) {
            return view.type();
        }
        String text = view.text(LONGEST);
        return view.kind() == ObjectKind.OBJECT && !(value instanceof Optional)
                ? nameOf(requireNonNull(value)) + text.substring(view.type().length())
                : text;
    }

    /** As {@link #of}, without an object's fields. */
    String briefly(Object value) {
        ObjectKind kind = ObjectView.of(value).kind();
        return kind == ObjectKind.VALUE || kind == ObjectKind.RECORD ? of(value) : nameOf(value);
    }

    /** Such as {@code IOException: disk full}, without calling a {@code getMessage} of the user's. */
    static String ofThrown(Throwable thrown) {
        ObjectView view = ObjectView.of(thrown);
        // The JVM works this message out only when it is asked.
        Object message = thrown.getClass() == NullPointerException.class
                ? thrown.getMessage()
                : view.fields().stream().findFirst().map(Child::value).orElse(null);
        return view.type() + (message instanceof String text ? ": " + shortened(Names.clean(text)) : "");
    }

    static String shortened(String message) {
        String line = message.lines().findFirst().orElse("");
        return line.codePointCount(0, line.length()) <= LONGEST_MESSAGE
                ? line
                : line.substring(0, line.offsetByCodePoints(0, LONGEST_MESSAGE)) + "…";
    }

    private String nameOf(Object object) {
        String type = ObjectView.of(object).type();
        int number = numberOf(object, type);
        return number == 0 ? type : type + "#" + number;
    }

    private synchronized int numberOf(Object object, String type) {
        List<WeakReference<Object>> known = numbered.computeIfAbsent(type, unused -> new ArrayList<>());
        for (int index = known.size() - 1; index >= 0; index--) {
            if (known.get(index).refersTo(object)) {
                return index + 1;
            }
        }
        if (known.size() == MOST_NUMBERED) {
            return 0;
        }
        known.add(new WeakReference<>(object));
        return known.size();
    }
}
