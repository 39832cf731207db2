package litmus.internal.export.program;

/**
 * Where a final definition goes.
 *
 * @param modifiers those of a method or a field, each with a space after it
 */
record MemberPlace(boolean isTest, String modifiers) {
    static final MemberPlace MAIN = new MemberPlace(false, "public static ");
    static final MemberPlace TESTS = new MemberPlace(true, "static ");
}
