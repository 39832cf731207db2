package litmus.internal.property;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Lists, texts and fractions, made of choices in such a way that simpler choices give a simpler value. */
public final class BasicValues {
    private static final int ATTEMPTS = 20;
    private static final String PLAIN_CHARACTERS =
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 .,-_'\"\\/:;!?()[]{}<>@#$%&*+=^`|~\n\t\r";
    private static final int SURROGATES = Character.MAX_SURROGATE - Character.MIN_SURROGATE + 1;
    private static final long MAX_DIGITS = 99_999_999_999_999_999L;
    /** NaN breaks the most code, so it comes twice as often. */
    private static final double[] ODD_DOUBLES = {
        -0.0,
        Double.MIN_VALUE,
        Double.MAX_VALUE,
        -Double.MAX_VALUE,
        Double.POSITIVE_INFINITY,
        Double.NEGATIVE_INFINITY,
        Double.NaN,
        Double.NaN
    };

    private BasicValues() {}

    /** An element and the choice to have it are one span, so that deleting the span shortens the list. */
    public static <T extends @Nullable Object> List<T> list(
            Choices choices, Supplier<? extends T> element, int minSize, int maxSize) {
        List<T> list = new ArrayList<>();
        double meanExtra = choices.meanExtraSize();
        Supplier<Boolean> next =
                () -> choices.more(list.size(), minSize, maxSize, meanExtra) && list.add(choices.draw(element));
        for (boolean hasMore = true; hasMore; ) {
            hasMore = choices.draw(next);
        }
        return list;
    }

    public static String text(Choices choices, int minLength, int maxLength) {
        StringBuilder text = new StringBuilder();
        // Beyond this, one character would count twice in length().
        int highest = maxLength == Integer.MAX_VALUE ? Character.MAX_CODE_POINT : Character.MAX_VALUE;
        list(choices, () -> codePoint(choices, highest), minLength, maxLength).forEach(text::appendCodePoint);
        return text.toString();
    }

    /** Never half of a surrogate pair. */
    static int codePoint(Choices choices, int max) {
        int plain = PLAIN_CHARACTERS.length();
        int last = plain + max - SURROGATES;
        int chosen = (int) choices.choose(0, last, () -> {
            int way = choices.source().nextInt(20);
            return choices.source().nextInt(way < 6 ? 4 : way < 17 ? plain : way < 19 ? plain + 0x250 : last + 1);
        });
        if (chosen < plain) {
            return PLAIN_CHARACTERS.charAt(chosen);
        }
        return chosen - plain < Character.MIN_SURROGATE ? chosen - plain : chosen - plain + SURROGATES;
    }

    /** Any double, with the infinities and NaN. */
    public static double anyDouble(Choices choices) {
        return edgeOrDecimal(choices, ODD_DOUBLES, 300);
    }

    public static double doubleBetween(Choices choices, double low, double high) {
        int magnitude = (int) Math.log10(Math.max(1, Math.max(Math.abs(low), Math.abs(high))));
        double value = edgeOrDecimal(choices, new double[] {low, high}, magnitude + 17);
        if (value >= low && value <= high) {
            return value;
        }
        double offset = Double.isFinite(value) && high > low ? Math.abs(value) % (high - low) : 0;
        return Math.max(low, Math.min(high, high < 0 ? high - offset : low + offset));
    }

    /** Discards the case if none fits for too long. */
    public static <T extends @Nullable Object> T firstThatFits(
            Choices choices, Supplier<T> generator, Predicate<? super T> fits) {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            T value = choices.draw(generator);
            if (fits.test(value)) {
                return value;
            }
        }
        throw choices.discard();
    }

    /** Digits and a power of ten shrink to numbers such as 0.1, where bits would give 0.125. */
    private static double edgeOrDecimal(Choices choices, double[] edges, int maxExponent) {
        long edge = choices.choose(
                0,
                edges.length,
                () -> choices.source().nextInt(4) == 0 ? 1 + choices.source().nextInt(edges.length) : 0);
        long exponent = choices.choose(-maxExponent, maxExponent, () -> {
            int way = choices.source().nextInt(10);
            return way < 6
                    ? -choices.source().nextInt(4)
                    : choices.source().nextInt(-maxExponent, way < 8 ? 1 : maxExponent);
        });
        long digits = choices.number(-MAX_DIGITS, MAX_DIGITS);
        return edge > 0 ? edges[(int) edge - 1] : Double.parseDouble(digits + "e" + exponent);
    }
}
