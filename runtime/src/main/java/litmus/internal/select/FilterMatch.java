package litmus.internal.select;

/**
 * How strongly a filter matches a test, from weakest to strongest. A hidden test runs only when it is {@link #NAMED}.
 */
enum FilterMatch {
    EXCLUDED,
    /** Merely not excluded. */
    ALLOWED,
    NAMED;

    static FilterMatch of(boolean matches, boolean negated) {
        return matches == negated ? EXCLUDED : negated ? ALLOWED : NAMED;
    }

    FilterMatch or(FilterMatch other) {
        return compareTo(other) >= 0 ? this : other;
    }

    FilterMatch and(FilterMatch other) {
        return this == EXCLUDED || other == EXCLUDED ? EXCLUDED : or(other);
    }
}
