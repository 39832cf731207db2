package litmus;

import java.util.Arrays;
import java.util.function.Function;
import litmus.check.LitmusProperty;
import litmus.check.LitmusScope;
import litmus.internal.property.Choices;
import litmus.internal.run.Captures;
import litmus.internal.value.Values;
import litmus.property.Gen;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/** Every name of the test language, for one static import. Blocks take lambdas here. */
public final class Litmus extends TestDeclarations {
    private Litmus() {}

    /** One path through the test, which runs again from its start for each section. */
    public static void SECTION(String name, TestBody body) {
        LitmusScope.section("", name).run(body);
    }

    public static void GIVEN(String name, TestBody body) {
        LitmusScope.section("Given: ", name).run(body);
    }

    public static void WHEN(String name, TestBody body) {
        LitmusScope.section("When: ", name).run(body);
    }

    public static void THEN(String name, TestBody body) {
        LitmusScope.section("Then: ", name).run(body);
    }

    public static void AND_GIVEN(String name, TestBody body) {
        LitmusScope.section("And given: ", name).run(body);
    }

    public static void AND_WHEN(String name, TestBody body) {
        LitmusScope.section("And when: ", name).run(body);
    }

    public static void AND_THEN(String name, TestBody body) {
        LitmusScope.section("And then: ", name).run(body);
    }

    /** Runs the body with this text on {@code System.in}. */
    public static void WITH_INPUT(String input, TestBody body) {
        LitmusScope.input(input).run(body);
    }

    /** The body must print exactly this, though a last line end may be left out. */
    public static void CHECK_OUTPUT(String expected, TestBody body) {
        LitmusScope.output("CHECK_OUTPUT", expected).run(body);
    }

    /** As {@link #CHECK_OUTPUT}, but a failure ends the test. */
    public static void REQUIRE_OUTPUT(String expected, TestBody body) {
        LitmusScope.output("REQUIRE_OUTPUT", expected).run(body);
    }

    /**
     * Shows these values with any later failure in the same block. Without the javac plugin, they last to the end of
     * the section.
     */
    public static void CAPTURE(@Nullable Object... values) {
        Arrays.stream(values).forEach(value -> Captures.add("value", value));
    }

    /** As {@link #CAPTURE}, for a text made of these parts. */
    public static void INFO(@Nullable Object... parts) {
        Captures.addText(text(parts));
    }

    /** Runs the rest of the test once for each value. */
    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> T GENERATE(T... values) {
        return LitmusScope.generate("GENERATE(…)", values);
    }

    public static <T> T GENERATE_FROM(Iterable<T> values) {
        return LitmusScope.generateFrom("GENERATE_FROM(…)", values);
    }

    /** Runs the body for many cases, which take their values with {@link #DRAW}, and reports the smallest that fails. */
    public static void FOR_ALL(TestBody body) {
        LitmusProperty.open().run(body);
    }

    /** A value for the running case of a property. */
    public static <T extends @Nullable Object> T DRAW(Gen<T> generator) {
        return LitmusProperty.draw("DRAW(…)", generator);
    }

    /** Discards the running case of a property unless the condition holds. */
    public static void ASSUME(boolean condition) {
        Choices choices = Choices.current("ASSUME");
        if (!condition) {
            throw choices.discard();
        }
    }

    /** Sets how reports show values of a type and its subtypes. */
    public static <T> void REGISTER_PRINTER(Class<T> type, Function<? super T, String> printer) {
        Values.registerPrinter(type, printer);
    }
}
