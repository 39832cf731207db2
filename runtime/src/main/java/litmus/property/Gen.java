package litmus.property;

import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import litmus.internal.property.BasicValues;
import litmus.internal.property.Choices;
import litmus.internal.property.FullType;
import litmus.internal.property.TypedValues;
import litmus.internal.run.Misuse;
import org.jspecify.annotations.Nullable;

/**
 * Makes values for {@code DRAW} inside a {@code FOR_ALL}. A lambda that draws from other generators is one too, and its
 * values shrink with no further code: {@code Gen<Point> points = () -> new Point(DRAW(Gen.ints()), DRAW(Gen.ints()));}
 *
 * <p>All bounds are inclusive.
 */
@FunctionalInterface
public interface Gen<T extends @Nullable Object> extends Supplier<T> {
    static Gen<Integer> ints() {
        return ints(Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    static Gen<Integer> ints(int low, int high) {
        require(low <= high, "Gen.ints", low, high);
        return () -> (int) choices().number(low, high);
    }

    static Gen<Long> longs() {
        return longs(Long.MIN_VALUE, Long.MAX_VALUE);
    }

    static Gen<Long> longs(long low, long high) {
        require(low <= high, "Gen.longs", low, high);
        return () -> choices().number(low, high);
    }

    /** Any double, with NaN and the infinities. */
    static Gen<Double> doubles() {
        return () -> BasicValues.anyDouble(choices());
    }

    /** Both bounds must be finite. */
    static Gen<Double> doubles(double low, double high) {
        require(low <= high && Double.isFinite(low) && Double.isFinite(high), "Gen.doubles", low, high);
        return () -> BasicValues.doubleBetween(choices(), low, high);
    }

    /** Mostly ASCII, and now and then any of Unicode. */
    static Gen<String> strings() {
        return strings(0, Integer.MAX_VALUE);
    }

    static Gen<String> strings(int minLength, int maxLength) {
        require(0 <= minLength && minLength <= maxLength, "Gen.strings", minLength, maxLength);
        return () -> BasicValues.text(choices(), minLength, maxLength);
    }

    /** Each list is new, and may be changed. */
    static <T extends @Nullable Object> Gen<List<T>> lists(Gen<? extends T> element) {
        return lists(element, 0, Integer.MAX_VALUE);
    }

    static <T extends @Nullable Object> Gen<List<T>> lists(Gen<? extends T> element, int minSize, int maxSize) {
        require(0 <= minSize && minSize <= maxSize, "Gen.lists", minSize, maxSize);
        return () -> BasicValues.list(choices(), element, minSize, maxSize);
    }

    /** Draws from one of these, and shrinks towards the first. So put the base case of a recursion first. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    static <T extends @Nullable Object> Gen<T> oneOf(Gen<? extends T>... generators) {
        requireSome(generators.length);
        return () -> choices().draw(generators[choices().index(generators.length)]);
    }

    /** One of these values. It shrinks towards the first. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    static <T extends @Nullable Object> Gen<T> oneOf(T... values) {
        requireSome(values.length);
        return () -> values[choices().index(values.length)];
    }

    /** The values that a parameter of this type would get. */
    @SuppressWarnings("unchecked") // A primitive's class is that of its box to the compiler, and cannot cast.
    static <T> Gen<T> of(Class<T> type) {
        TypedValues values = new TypedValues();
        return () -> (T) values.draw(choices(), FullType.of(type));
    }

    default <R extends @Nullable Object> Gen<R> map(Function<? super T, ? extends R> function) {
        return () -> function.apply(choices().draw(this));
    }

    /** Draws again until a value fits. If twenty do not, the case is discarded. */
    default Gen<T> filter(Predicate<? super T> fits) {
        return () -> BasicValues.firstThatFits(choices(), this, fits);
    }

    /** Draws from the generator that {@code function} chooses for a value of this one. */
    default <R extends @Nullable Object> Gen<R> flatMap(Function<? super T, ? extends Gen<? extends R>> function) {
        return () -> choices().draw(function.apply(choices().draw(this)));
    }

    private static Choices choices() {
        return Choices.current("A generator");
    }

    private static void require(boolean areBounds, String name, Object low, Object high) {
        if (!areBounds) {
            throw new Misuse(name + " has no values from " + low + " to " + high + ".");
        }
    }

    private static void requireSome(int count) {
        if (count == 0) {
            throw new Misuse("Gen.oneOf needs something to choose from.");
        }
    }
}
