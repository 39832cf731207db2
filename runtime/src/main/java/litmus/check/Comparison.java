package litmus.check;

import java.util.Map;
import litmus.internal.value.Difference;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** The message and the diff for a failed comparison. */
record Comparison(String message, Difference difference) {
    /** The operator name that the plugin passes for {@code a.equals(b)}, {@code Objects.equals(a, b)} and the like. */
    static final String EQUALS = "equals";

    private static final Map<String, String> OPPOSITE =
            Map.of("==", "!=", "!=", "==", "<", ">=", "<=", ">", ">", "<=", ">=", "<", EQUALS, "!=");

    static Comparison saying(String message) {
        return new Comparison(message, Difference.NONE);
    }

    /** States what is true of the two sides, given what {@code left operator right} gave. */
    static Comparison of(@Nullable Object left, String operator, @Nullable Object right, boolean outcome) {
        String relation = outcome ? operator.replace(EQUALS, "==") : OPPOSITE.get(operator);
        boolean unordered = !outcome && operator.matches("[<>]=?") && (isNaN(left) || isNaN(right));
        String message = "got " + Values.show(left) + " " + (unordered ? "not " + operator : relation) + " "
                + Values.show(right);
        if (operator.equals(EQUALS) && !outcome) {
            return new Comparison(message, Difference.of(left, right));
        }
        return new Comparison(
                message, operator.equals("==") && !outcome ? Difference.ofIdentity(left, right) : Difference.NONE);
    }

    private static boolean isNaN(@Nullable Object value) {
        return value instanceof Number number && Double.isNaN(number.doubleValue());
    }
}
