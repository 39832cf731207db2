package litmus.internal.select;

import java.util.PrimitiveIterator;
import java.util.stream.IntStream;

/** Text in which {@code *} stands for any run of characters, and a backslash makes the next one ordinary. */
public final class Wildcard {
    private static final int ANY_RUN = -1;
    private static final int ANY_ONE = -2;

    private final int[] pattern;

    private Wildcard(String text, boolean hasQuestionMark) {
        IntStream.Builder points = IntStream.builder();
        for (PrimitiveIterator.OfInt each = text.codePoints().iterator(); each.hasNext(); ) {
            int point = each.nextInt();
            if (point == '\\' && each.hasNext()) {
                points.add(each.nextInt());
            } else {
                points.add(point == '*' ? ANY_RUN : point == '?' && hasQuestionMark ? ANY_ONE : point);
            }
        }
        pattern = points.build().toArray();
    }

    /** snitch's form, in which {@code ?} is an ordinary character. */
    public static Wildcard stars(String text) {
        return new Wildcard(text, false);
    }

    /** exotic's form, in which {@code ?} stands for any one character. */
    public static Wildcard glob(String text) {
        return new Wildcard(text, true);
    }

    /** Unlike a regular expression, this never goes back past the last star, so many stars cost little. */
    public boolean matches(String text) {
        int[] points = text.codePoints().toArray();
        int next = 0;
        int star = -1;
        int resume = 0;
        for (int at = 0; at < points.length; ) {
            if (next < pattern.length && pattern[next] == ANY_RUN) {
                star = next++;
                resume = at;
            } else if (next < pattern.length && (pattern[next] == ANY_ONE || pattern[next] == points[at])) {
                next++;
                at++;
            } else if (star >= 0) {
                next = star + 1;
                at = ++resume;
            } else {
                return false;
            }
        }
        while (next < pattern.length && pattern[next] == ANY_RUN) {
            next++;
        }
        return next == pattern.length;
    }
}
