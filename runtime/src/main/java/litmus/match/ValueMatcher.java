package litmus.match;

/** A condition on a value that can explain itself. */
public interface ValueMatcher<T> {
    boolean match(T value);

    /** Why the value does or does not match. Always called after {@link #match}, with its answer. */
    String describe(T value, boolean matched);

    default <U extends T> ValueMatcher<U> and(ValueMatcher<? super U> other) {
        return Matchers.and(this, other);
    }

    default <U extends T> ValueMatcher<U> or(ValueMatcher<? super U> other) {
        return Matchers.or(this, other);
    }
}
