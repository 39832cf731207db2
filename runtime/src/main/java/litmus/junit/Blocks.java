package litmus.junit;

import litmus.internal.run.Misuse;

/**
 * The blocks in their form in a Java file, {@code if (SECTION("name")) { … }}, where a body shares its test's variables.
 * The javac plugin replaces each call, so these are for editors to resolve.
 */
public final class Blocks {
    private Blocks() {}

    public static boolean SECTION(String name) {
        return unexpanded();
    }

    public static boolean GIVEN(String name) {
        return unexpanded();
    }

    public static boolean WHEN(String name) {
        return unexpanded();
    }

    public static boolean THEN(String name) {
        return unexpanded();
    }

    public static boolean AND_GIVEN(String name) {
        return unexpanded();
    }

    public static boolean AND_WHEN(String name) {
        return unexpanded();
    }

    public static boolean AND_THEN(String name) {
        return unexpanded();
    }

    /** The block runs with this text on {@code System.in}. */
    public static boolean WITH_INPUT(String input) {
        return unexpanded();
    }

    /** The block runs once for each case of a property. */
    public static boolean FOR_ALL() {
        return unexpanded();
    }

    /** A parameter of a property, as in {@code int n = DRAW();}. Its value comes from the variable's type. */
    @SuppressWarnings({"TypeParameterUnusedInFormals", "DoNotCallSuggester"})
    public static <T> T DRAW() {
        throw notExpanded();
    }

    /** The block must print this. */
    public static boolean CHECK_OUTPUT(String expected) {
        return unexpanded();
    }

    /** The block must print this, or the test ends. */
    public static boolean REQUIRE_OUTPUT(String expected) {
        return unexpanded();
    }

    @SuppressWarnings("DoNotCallSuggester") // The annotation would put a library on the user's class path.
    private static boolean unexpanded() {
        throw notExpanded();
    }

    private static Misuse notExpanded() {
        return new Misuse("This test was compiled without -Xplugin:Litmus. Build it with Maven, as in mvn test.");
    }
}
