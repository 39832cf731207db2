package litmus.internal.property;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import litmus.internal.run.Misuse;
import litmus.internal.stop.ControlSignal;
import org.jspecify.annotations.Nullable;

/** Makes and records the choices of one case. It replays those that it was given, and then is random or simplest. */
public final class Choices {
    private static final ThreadLocal<@Nullable Choices> CURRENT = new ThreadLocal<>();
    /** Past either of these, a new case takes the simplest way on, which ends its lists and its recursion. */
    private static final int USUAL_CHOICES = 2_000;

    private static final int USUAL_DEPTH = 14;
    private static final int MAX_CHOICES = 1_000_000;
    private static final int MAX_DEPTH = 400;
    private static final double COPY_CHANCE = 0.1;

    private final @Nullable SplittableRandom random;
    private final long[] given;
    private final List<Choice> made = new ArrayList<>();
    private final List<Example.Span> spans = new ArrayList<>();
    private final Deque<Long> copying = new ArrayDeque<>();
    private final List<Integer> idleDraws = new ArrayList<>();
    private final List<Long> numbers = new ArrayList<>();
    private int depth;
    private boolean isDiscarded;

    private Choices(@Nullable SplittableRandom random, long[] given) {
        this.random = random;
        this.given = given;
    }

    static Choices random(SplittableRandom random) {
        return new Choices(random, new long[0]);
    }

    static Choices replaying(long[] values) {
        return new Choices(null, values);
    }

    /** Those of the case that the calling thread is running. */
    public static Choices current(String construct) {
        Choices choices = CURRENT.get();
        if (choices == null) {
            throw new Misuse(construct + " works only inside FOR_ALL(…) { … }, and on the test's own thread.");
        }
        return choices;
    }

    static void setCurrent(@Nullable Choices choices) {
        CURRENT.set(choices);
    }

    /** Runs a generator, and notes which choices were its. */
    public <T extends @Nullable Object> T draw(Supplier<T> generator) {
        return draw(generator.getClass(), generator);
    }

    <T extends @Nullable Object> T draw(Object kind, Supplier<T> generator) {
        int start = made.size();
        int place = spans.size();
        boolean copies = startsCopy(kind);
        spans.add(new Example.Span(start, start, kind));
        try {
            if (++depth > MAX_DEPTH) {
                throw discard();
            }
            return generator.get();
        } finally {
            depth--;
            spans.set(place, new Example.Span(start, made.size(), kind));
            if (made.size() == start && spans.size() == place + 1) {
                idleDraws.add(start);
            }
            if (copies) {
                copying.clear();
            }
        }
    }

    /** Whether a generator is running, as opposed to the test's own code. */
    public boolean isInGenerator() {
        return depth > 0;
    }

    /** A number of the user's, which favours edges and earlier numbers. */
    public long number(long min, long max) {
        long number = choose(min, max, () -> RandomNumbers.between(min, max, numbers, source()));
        numbers.add(number);
        return number;
    }

    /** One of so many alternatives, of which 0 is the simplest. */
    public int index(int count) {
        return (int) choose(0, count - 1, () -> isLarge() ? 0 : source().nextInt(count));
    }

    /** Whether a list of this size gets another element. */
    boolean more(int size, int minSize, int maxSize, double meanExtra) {
        LongSupplier chance = () -> !isLarge() && source().nextDouble() * (meanExtra + 1) < meanExtra ? 1 : 0;
        return choose(size < minSize ? 1 : 0, size < maxSize ? 1 : 0, chance) == 1;
    }

    /** How many elements a list should have beyond its least. Lists in lists are shorter. */
    double meanExtraSize() {
        return random == null ? 0 : Math.pow(depth > 3 ? 4 : 16, random.nextDouble());
    }

    /** Ends the case without a verdict, even if the code catches the signal that this returns. */
    public ControlSignal discard() {
        isDiscarded = true;
        return new ControlSignal("the case was discarded");
    }

    boolean isDiscarded() {
        return isDiscarded;
    }

    Example example() {
        return new Example(
                made, spans.stream().filter(span -> span.length() > 0).toList(), idleDraws);
    }

    /** {@code fresh} is asked only in a random case. */
    long choose(long min, long max, LongSupplier fresh) {
        if (made.size() >= MAX_CHOICES) {
            throw discard();
        }
        long value;
        if (made.size() < given.length) {
            value = given[made.size()];
        } else if (!copying.isEmpty()) {
            value = copying.remove();
        } else {
            value = random == null ? 0 : fresh.getAsLong();
        }
        Choice choice = new Choice(value < min || value > max ? Choice.simplest(min, max) : value, min, max);
        made.add(choice);
        return choice.value();
    }

    SplittableRandom source() {
        return requireNonNull(random);
    }

    private boolean isLarge() {
        return made.size() > USUAL_CHOICES || depth > USUAL_DEPTH;
    }

    /** Now and then a value repeats an earlier one of its kind, which chance alone would never give. */
    private boolean startsCopy(Object kind) {
        if (random == null
                || spans.isEmpty()
                || !copying.isEmpty()
                || isLarge()
                || random.nextDouble() >= COPY_CHANCE) {
            return false;
        }
        List<Example.Span> earlier = spans.stream()
                .filter(span -> span.length() > 0 && span.kind().equals(kind))
                .toList();
        if (!earlier.isEmpty()) {
            Example.Span model = earlier.get(random.nextInt(earlier.size()));
            made.subList(model.start(), model.end()).forEach(choice -> copying.add(choice.value()));
        }
        return true;
    }
}
