package litmus;

import java.util.List;
import java.util.concurrent.Callable;
import litmus.check.LitmusScope;
import litmus.internal.library.LibraryTests;
import litmus.run.TestBody;

/**
 * Declares and runs tests where there is no Litmus session. In the JDK's {@code jshell} a test runs when it is
 * declared. In a program it waits for {@link #runTests}.
 */
public abstract class TestDeclarations extends CTestChecks {
    /** The body of a test that is given a fixture or an argument. */
    @FunctionalInterface
    public interface BodyWith<T> {
        void run(T value) throws Throwable;
    }

    TestDeclarations() {}

    public static void TEST_CASE(String name, TestBody body) {
        TEST_CASE(name, "", body);
    }

    public static void TEST_CASE(String name, String tags, TestBody body) {
        LibraryTests.declare(name, tags, body, body);
    }

    public static void SCENARIO(String name, TestBody body) {
        SCENARIO(name, "", body);
    }

    public static void SCENARIO(String name, String tags, TestBody body) {
        TEST_CASE("Scenario: " + name, tags, body);
    }

    /** Each pass gets a new fixture, which is closed if it is {@link AutoCloseable}. */
    public static <F> void TEST_CASE_METHOD(Callable<F> newFixture, String name, BodyWith<? super F> body) {
        TEST_CASE_METHOD(newFixture, name, "", body);
    }

    public static <F> void TEST_CASE_METHOD(
            Callable<F> newFixture, String name, String tags, BodyWith<? super F> body) {
        LibraryTests.declare(name, tags, body, () -> {
            F fixture = newFixture.call();
            try (AutoCloseable unused = LitmusScope.closing(fixture)) {
                body.run(fixture);
            }
        });
    }

    /** Passes if the body returns true, or an integer other than 0. */
    public static void EXO_TEST(String name, Callable<?> body) {
        LibraryTests.declare(name, "", body, () -> EXO_RESULT(body.call()));
    }

    public static void EXO_TEST_DISABLED(String name, Callable<?> body) {
        LibraryTests.declare(name, "", body, () -> SKIP("disabled"));
    }

    public static <T> void CTEST_TEST_IS(String name, BodyWith<? super T> function, T argument, int level) {
        LibraryTests.declare(name, "[!level=" + level + "]", function, () -> function.run(argument));
    }

    /**
     * Runs the tests that match all of snitch's filters, and prints their table.
     *
     * @return the exit status that {@code litmus test} would give: 0 passed, 1 failed, 2 a bad filter or no tests, 77
     *     all skipped
     */
    public static int runTests(String... filters) {
        return LibraryTests.run(List.of(filters));
    }
}
