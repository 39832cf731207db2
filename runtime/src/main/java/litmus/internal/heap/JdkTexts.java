package litmus.internal.heap;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Set;
import litmus.internal.value.Names;
import litmus.internal.value.Values;

/** The objects whose whole state is a text that the JDK writes by itself. */
final class JdkTexts {
    private static final Set<String> UNCHANGING = Set.of(
            "java.math.BigInteger",
            "java.math.BigDecimal",
            "java.io.File",
            "java.net.URI",
            "java.util.UUID",
            "java.util.Locale",
            "java.util.Currency",
            "java.util.OptionalInt",
            "java.util.OptionalLong",
            "java.util.OptionalDouble",
            "java.util.regex.Pattern");
    private static final Set<String> CHANGING = Set.of(
            "java.lang.StringBuilder",
            "java.lang.StringBuffer",
            "java.util.BitSet",
            "java.util.Date",
            "java.util.concurrent.atomic.AtomicBoolean",
            "java.util.concurrent.atomic.AtomicInteger",
            "java.util.concurrent.atomic.AtomicLong",
            "java.util.concurrent.atomic.LongAdder");

    /** Writing a longer number in decimal takes too long. */
    private static final int MOST_BITS = 100_000;

    private JdkTexts() {}

    static boolean isUnchanging(Object value) {
        Class<?> type = value.getClass();
        return Values.isPlain(value)
                || value instanceof Enum
                || value instanceof Class
                || (HeapAccess.isOfJdk(type)
                        && (UNCHANGING.contains(type.getName())
                                || value instanceof Path
                                // A clock may wrap the user's.
                                || (type.getPackageName().equals("java.time")
                                        && !type.getName().contains("Clock"))));
    }

    static boolean isChanging(Object value) {
        return CHANGING.contains(value.getClass().getName());
    }

    /** The text, which may have been cut somewhere after {@code limit} characters. */
    static String of(Object value, int limit) {
        if (value instanceof StringBuffer buffer) {
            return Values.quoted(HeapAccess.startOf(buffer, limit), '"');
        } else if (value instanceof CharSequence text) {
            return Values.quoted(
                    text.subSequence(0, Math.min(text.length(), limit)).toString(), '"');
        } else if (value instanceof Character character) {
            return Values.quoted(character.toString(), '\'');
        } else if (value instanceof Enum<?> constant) {
            return constant.name();
        } else if (value instanceof Class<?> type) {
            return Names.clean(type.getSimpleName()) + ".class";
        } else if (value instanceof BitSet bits) {
            int end = bits.stream().skip(limit).findFirst().orElse(bits.length());
            return bits.get(0, end).toString();
        }
        Object digits = value instanceof BigDecimal decimal ? decimal.unscaledValue() : value;
        return digits instanceof BigInteger number && number.bitLength() > MOST_BITS
                ? "(a number of " + number.bitLength() + " bits)"
                : value.toString();
    }
}
