package litmus.export;

/** The tidy form is tried first. The plain one compiles where an initializer or a test throws what that does not declare. */
enum Style {
    TIDY("Exception"),
    /** No field has an initializer. */
    PLAIN("Throwable");

    final String throwsClause;

    Style(String thrown) {
        throwsClause = " throws " + thrown;
    }
}
