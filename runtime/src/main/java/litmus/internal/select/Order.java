package litmus.internal.select;

import java.util.Comparator;
import java.util.List;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.function.UnaryOperator;
import litmus.result.TestInfo;

/** The order in which tests run. {@link #toString} gives the text that replays it. */
public final class Order implements UnaryOperator<List<TestInfo>> {
    public static final Order SOURCE = new Order("source", Comparator.comparingInt(unused -> 0));

    private static final String RANDOM = "random:";

    private final String text;
    private final Comparator<TestInfo> comparator;

    private Order(String text, Comparator<TestInfo> comparator) {
        this.text = text;
        this.comparator = comparator;
    }

    /**
     * Reads {@code source}, {@code name}, {@code random} (which draws a seed) or {@code random:SEED}.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    public static Order parse(String text) {
        return switch (text) {
            case "source" -> SOURCE;
            case "name" -> new Order(text, Comparator.comparing(TestInfo::name));
            case "random" -> random(new SplittableRandom().nextInt(Integer.MAX_VALUE));
            default -> {
                if (!text.matches(RANDOM + "\\d{1,18}")) {
                    throw new IllegalArgumentException("Unknown order \"" + text
                            + "\". Use source, name, random, or random:SEED with a whole number, as in random:42.");
                }
                yield random(Long.parseLong(text.substring(RANDOM.length())));
            }
        };
    }

    /** A test's rank depends on the seed and its name alone, so a replay with a filter keeps the order of the rest. */
    public static Order random(long seed) {
        long mixed = new SplittableRandom(seed).nextLong();
        return new Order(
                RANDOM + seed,
                Comparator.comparingLong(
                        test -> new SplittableRandom(mixed + test.name().hashCode()).nextLong()));
    }

    public boolean isSource() {
        return text.equals(SOURCE.text);
    }

    /** Present for a random order. */
    public OptionalLong seed() {
        return text.startsWith(RANDOM)
                ? OptionalLong.of(Long.parseLong(text.substring(RANDOM.length())))
                : OptionalLong.empty();
    }

    @Override
    public List<TestInfo> apply(List<TestInfo> tests) {
        return tests.stream().sorted(comparator).toList();
    }

    @Override
    public String toString() {
        return text;
    }
}
