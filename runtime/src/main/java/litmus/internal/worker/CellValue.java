package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.io.PrintStream;
import java.io.PrintWriter;
import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import litmus.internal.display.Displays;
import org.jspecify.annotations.Nullable;

/** Where compiled cells leave the value of their last expression. */
public final class CellValue {
    private static final AtomicReference<Map<String, String>> VALUE = new AtomicReference<>(Map.of());

    private static final AtomicReference<@Nullable Object> LAST = new AtomicReference<>();
    /** By cell number. */
    private static final Map<Integer, Supplier<@Nullable Object>> KEPT = new ConcurrentHashMap<>();

    private CellValue() {}

    /**
     * Keeps the value for display. Streams are ignored, because they are only what {@code printf} and {@code append}
     * return.
     */
    public static void set(@Nullable Object value) {
        LAST.set(value);
        if (value != null && !(value instanceof PrintStream || value instanceof PrintWriter)) {
            VALUE.set(Displays.renderResult(value));
        }
    }

    /** The value of the cell with this number, for the initializer of a variable such as {@code $3}. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T> @Nullable T kept(int number) {
        return (T) requireNonNull(KEPT.get(number)).get();
    }

    /** Keeps the last value for {@link #kept}. Nothing may ever ask for it, so an object goes before memory runs out. */
    static void keep(int number) {
        Object value = LAST.getAndSet(null);
        if (value == null || value instanceof Number || value instanceof Boolean || value instanceof Character) {
            KEPT.put(number, () -> value);
            return;
        }
        SoftReference<Object> reference = new SoftReference<>(value);
        KEPT.put(
                number,
                () -> Optional.ofNullable(reference.get())
                        .orElseThrow(
                                () -> new IllegalStateException("$" + number + " has been let go to free memory.")));
    }

    /** For when classes are loaded anew, so that no variable could take such a value. */
    static void letGoOf(Predicate<@Nullable Object> isOld) {
        KEPT.replaceAll((number, kept) -> {
            try {
                return !isOld.test(kept.get())
                        ? kept
                        : () -> {
                            throw new IllegalStateException("$" + number + " was reset, as its class has changed.");
                        };
            } catch (IllegalStateException goneAlready) {
                return kept;
            }
        });
    }

    static void forget(List<Integer> numbers) {
        numbers.forEach(KEPT::remove);
    }

    static void forgetAll() {
        VALUE.set(Map.of());
        LAST.set(null);
        KEPT.clear();
    }

    public static void setText(String text) {
        VALUE.set(Map.of("text/plain", text));
    }

    static Map<String, String> take() {
        return VALUE.getAndSet(Map.of());
    }
}
