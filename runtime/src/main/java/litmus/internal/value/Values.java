package litmus.internal.value;

import java.lang.reflect.Array;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A value as a report shows it. */
public final class Values {
    /** A shown value is cut at this many characters. */
    public static final int LIMIT = 10_000;

    private static final List<Printer<?>> PRINTERS = new CopyOnWriteArrayList<>();

    private record Printer<T>(Class<T> type, Function<? super T, String> print) {
        String apply(Object value) {
            return print.apply(type.cast(value));
        }
    }

    private Values() {}

    /** The newest printer that fits a value is the one used. */
    public static <T> void registerPrinter(Class<T> type, Function<? super T, String> print) {
        PRINTERS.removeIf(printer -> printer.type().equals(type));
        PRINTERS.add(0, new Printer<>(type, print));
    }

    /** Strings quoted and escaped, arrays by content. Never throws, and always ends. */
    public static String show(@Nullable Object value) {
        if (value == null || (isPlain(value) && PRINTERS.isEmpty())) {
            return ValueWriter.text(value);
        }
        return SafeCalls.call(
                () -> ValueWriter.text(value),
                trouble -> "<" + value.getClass().getSimpleName() + ": toString() " + trouble + ">");
    }

    /** Whether the calling thread runs the user's code only to make a report's text. */
    public static boolean isShowingOnThisThread() {
        return Thread.currentThread().getName().equals(SafeCalls.THREAD_NAME);
    }

    /** As {@link #show}, but a string or character stands bare. */
    public static String bare(@Nullable Object value) {
        return value instanceof String || value instanceof Character ? cut(value.toString()) : show(value);
    }

    /** Whether the value can neither change nor run the user's code. */
    public static boolean isPlain(@Nullable Object value) {
        return value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || (value instanceof Number && value.getClass().getName().startsWith("java.lang."));
    }

    /** As a literal between two such marks. No printer is asked. */
    public static String quoted(String text, char mark) {
        return ValueWriter.quoted(text, mark);
    }

    public static String cut(String text) {
        if (text.length() <= LIMIT) {
            return text;
        }
        int end = Character.isHighSurrogate(text.charAt(LIMIT - 1)) ? LIMIT - 1 : LIMIT;
        return text.substring(0, end) + "… (cut at 10,000 characters)";
    }

    /** The elements of an array or a collection. */
    public static Optional<List<@Nullable Object>> elements(@Nullable Object value) {
        if (value instanceof Collection<?> collection) {
            return Optional.of(new ArrayList<>(collection));
        }
        if (value == null || !value.getClass().isArray()) {
            return Optional.empty();
        }
        return Optional.of(new AbstractList<@Nullable Object>() {
            @Override
            public @Nullable Object get(int index) {
                return Array.get(value, index);
            }

            @Override
            public int size() {
                return Array.getLength(value);
            }
        });
    }

    static Optional<String> printed(Object value) {
        for (Printer<?> printer : PRINTERS) {
            if (printer.type().isInstance(value)) {
                return Optional.of(String.valueOf(printer.apply(value)));
            }
        }
        return Optional.empty();
    }
}
