package litmus.internal.worker;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import litmus.internal.display.Displays;
import org.jspecify.annotations.Nullable;

/** Where compiled cells leave the value of their last expression. */
public final class CellValue {
    private static final AtomicReference<Map<String, String>> VALUE = new AtomicReference<>(Map.of());

    private CellValue() {}

    /**
     * Keeps the value for display. Streams are ignored, because they are only what {@code printf} and {@code append}
     * return.
     */
    public static void set(@Nullable Object value) {
        if (value != null && !(value instanceof PrintStream || value instanceof PrintWriter)) {
            VALUE.set(Displays.renderResult(value));
        }
    }

    public static void setText(String text) {
        VALUE.set(Map.of("text/plain", text));
    }

    static Map<String, String> take() {
        return VALUE.getAndSet(Map.of());
    }
}
