package litmus.result;

/** How many of a test's checks passed and failed. Failures beyond those that a result keeps are counted here. */
public record Checks(long passed, long failed) {
    public static final Checks NONE = new Checks(0, 0);
}
