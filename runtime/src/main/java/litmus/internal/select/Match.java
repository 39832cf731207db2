package litmus.internal.select;

/** How a filter takes a test, from weakest to strongest. A hidden test runs only when it is {@link #NAMED}. */
enum Match {
    EXCLUDED,
    /** Merely not excluded. */
    ALLOWED,
    NAMED;

    static Match of(boolean matches, boolean negated) {
        return matches == negated ? EXCLUDED : negated ? ALLOWED : NAMED;
    }

    Match or(Match other) {
        return compareTo(other) >= 0 ? this : other;
    }

    Match and(Match other) {
        return this == EXCLUDED || other == EXCLUDED ? EXCLUDED : or(other);
    }
}
