package litmus;

import static litmus.Litmus.*;
import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import litmus.internal.run.TestRunner;
import litmus.match.Matchers;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.run.TestBody;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A session's plugin replaces every call of these methods, so only a build without it ever runs them. */
class ChecksWithoutPluginTest {
    private static final TestBody THROWS = () -> {
        throw new IllegalStateException();
    };
    private static final TestBody RETURNS = () -> {};

    private static TestResult run(TestBody body) {
        return new TestRunner(new TestInfo("test", Tags.NONE, Location.UNKNOWN), late -> {}).run(body, Duration.ZERO);
    }

    /** A rule about code needs the sources of a project, so the tests of export have those. */
    static Stream<Method> snitchChecks() {
        return Stream.of(SnitchChecks.class.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .filter(method -> !method.getName().endsWith("_CODE"));
    }

    private static Object[] arguments(String check, boolean toPass) {
        TestBody throwsToPass = toPass ? THROWS : RETURNS;
        return switch (check.replaceFirst(".*(CHECK|REQUIRE)", "")) {
            case "" -> new Object[] {toPass};
            case "_FALSE" -> new Object[] {!toPass};
            case "_THAT" -> new Object[] {toPass ? "abc" : "xyz", Matchers.containsSubstring("b")};
            case "_NOTHROW" -> new Object[] {toPass ? RETURNS : THROWS};
            case "_THROWS_AS" -> new Object[] {throwsToPass, IllegalStateException.class};
            default ->
                new Object[] {
                    (TestBody) () -> {
                        throw new IllegalStateException(toPass ? "abc" : "xyz");
                    },
                    IllegalStateException.class,
                    Matchers.withMessageContaining("b")
                };
        };
    }

    private static void call(Method check, boolean toPass) throws Throwable {
        try {
            check.invoke(null, arguments(check.getName(), toPass));
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    @ParameterizedTest
    @MethodSource("snitchChecks")
    void aCheckGoesOnAndARequirementEndsTheTest(Method check) {
        AtomicBoolean wentOn = new AtomicBoolean();

        TestResult result = run(() -> {
            call(check, true);
            call(check, false);
            wentOn.set(true);
        });

        assertThat(result.checks().passed()).isEqualTo(1);
        assertThat(result.failures()).extracting(Failure::type).containsExactly(check.getName());
        assertThat(wentOn.get()).isEqualTo(check.getName().contains("CHECK"));
    }

    private static List<TestBody> exoticAssertions(boolean toPass) {
        int same = toPass ? 1 : 2;
        int other = toPass ? 2 : 1;
        Object one = new Object();
        return List.of(
                () -> EXO_ASSERT(toPass),
                () -> EXO_ASSERT_EQ_INT(1, same),
                () -> EXO_ASSERT_NE_INT(1, other),
                () -> EXO_ASSERT_EQ_UINT(1, same),
                () -> EXO_ASSERT_NE_UINT(1, other),
                () -> EXO_ASSERT_EQ_PTR(one, toPass ? one : null),
                () -> EXO_ASSERT_NE_PTR(one, toPass ? null : one),
                () -> EXO_ASSERT_NULL(toPass ? null : one),
                () -> EXO_ASSERT_NOT_NULL(toPass ? one : null),
                () -> EXO_ASSERT_STR_EQ("1", "" + same),
                () -> EXO_ASSERT_STR_NE("1", "" + other),
                () -> EXO_ASSERT_MEM_EQ(new byte[] {1, 8}, new byte[] {(byte) same, 9}, 1));
    }

    @Test
    void eachOfExoticsAssertionsCanPassAndFail() {
        assertThat(exoticAssertions(true)).map(body -> run(body).status()).containsOnly(Status.PASSED);
        assertThat(exoticAssertions(false)).map(body -> run(body).status()).containsOnly(Status.FAILED);
    }
}
