package litmus.internal.run;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The {@code CAPTURE}s and {@code INFO}s that are open on a thread. */
public final class Captures {
    private static final ThreadLocal<List<Capture>> OPEN = ThreadLocal.withInitial(ArrayList::new);

    /** An empty label stands for an {@code INFO}. */
    record Capture(String label, Supplier<String> text) {
        /** A value that may change is turned into text now, and any other only if a check fails. */
        static Capture of(String label, @Nullable Object value) {
            if (Values.isPlain(value)) {
                return new Capture(label, () -> Values.show(value));
            }
            String text = Values.show(value);
            return new Capture(label, () -> text);
        }

        String line() {
            return label.isEmpty() ? text.get() : label + " := " + text.get();
        }
    }

    private Captures() {}

    /** The mark to give to {@link #closeTo} when the block ends. */
    public static int mark() {
        return OPEN.get().size();
    }

    public static void add(String label, @Nullable Object value) {
        OPEN.get().add(Capture.of(label, value));
    }

    public static void addText(String text) {
        OPEN.get().add(new Capture("", () -> text));
    }

    public static void closeTo(int mark) {
        List<Capture> open = OPEN.get();
        open.subList(Math.min(mark, open.size()), open.size()).clear();
    }

    static List<Capture> open() {
        return List.copyOf(OPEN.get());
    }
}
