package litmus;

import litmus.check.LitmusProbe;
import litmus.match.JudgedCode;
import litmus.match.ValueMatcher;
import litmus.run.TestBody;

/**
 * The checks of snitch, the C++ test library. The javac plugin replaces each call with code that shows the operands'
 * values. Without the plugin, a check only passes or fails.
 */
public abstract class SnitchChecks {
    SnitchChecks() {}

    /** The condition must be true. The test goes on after a failure. */
    public static void CHECK(boolean condition) {
        probe("CHECK").isTrue(condition);
    }

    public static void CHECK_FALSE(boolean condition) {
        probe("CHECK_FALSE").isFalse(condition);
    }

    public static <T> void CHECK_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("CHECK_THAT").that(value, matcher);
    }

    /** The condition must be true. The operand must be a constant expression. The test goes on after a failure. */
    public static void CONSTEVAL_CHECK(boolean condition) {
        probe("CONSTEVAL_CHECK").isTrue(condition);
    }

    public static void CONSTEVAL_CHECK_FALSE(boolean condition) {
        probe("CONSTEVAL_CHECK_FALSE").isFalse(condition);
    }

    public static <T> void CONSTEVAL_CHECK_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("CONSTEVAL_CHECK_THAT").that(value, matcher);
    }

    /** The condition must be true. The operand must be a constant expression, and is also evaluated at run time. The test goes on after a failure. */
    public static void CONSTEXPR_CHECK(boolean condition) {
        probe("CONSTEXPR_CHECK").isTrue(condition);
    }

    public static void CONSTEXPR_CHECK_FALSE(boolean condition) {
        probe("CONSTEXPR_CHECK_FALSE").isFalse(condition);
    }

    public static <T> void CONSTEXPR_CHECK_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("CONSTEXPR_CHECK_THAT").that(value, matcher);
    }

    /** The method or class of this name, with the code of yours that it calls, must keep the rule. */
    public static void CHECK_CODE(String name, ValueMatcher<? super JudgedCode> rule) {
        judge(probe("CHECK_CODE"), name, rule);
    }

    public static void CHECK_NOTHROW(TestBody code) {
        runAndCatch(probe("CHECK_NOTHROW"), code);
    }

    public static void CHECK_THROWS_AS(TestBody code, Class<? extends Throwable> type) {
        LitmusProbe probe = probe("CHECK_THROWS_AS");
        probe.expecting(type);
        runAndCatch(probe, code);
    }

    public static <T extends Throwable> void CHECK_THROWS_MATCHES(
            TestBody code, Class<T> type, ValueMatcher<? super T> matcher) {
        LitmusProbe probe = probe("CHECK_THROWS_MATCHES");
        probe.expecting(type, matcher);
        runAndCatch(probe, code);
    }

    /** The condition must be true. A failure ends the test. */
    public static void REQUIRE(boolean condition) {
        probe("REQUIRE").isTrue(condition);
    }

    public static void REQUIRE_FALSE(boolean condition) {
        probe("REQUIRE_FALSE").isFalse(condition);
    }

    public static <T> void REQUIRE_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("REQUIRE_THAT").that(value, matcher);
    }

    /** The condition must be true. The operand must be a constant expression. A failure ends the test. */
    public static void CONSTEVAL_REQUIRE(boolean condition) {
        probe("CONSTEVAL_REQUIRE").isTrue(condition);
    }

    public static void CONSTEVAL_REQUIRE_FALSE(boolean condition) {
        probe("CONSTEVAL_REQUIRE_FALSE").isFalse(condition);
    }

    public static <T> void CONSTEVAL_REQUIRE_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("CONSTEVAL_REQUIRE_THAT").that(value, matcher);
    }

    /** The condition must be true. The operand must be a constant expression, and is also evaluated at run time. A failure ends the test. */
    public static void CONSTEXPR_REQUIRE(boolean condition) {
        probe("CONSTEXPR_REQUIRE").isTrue(condition);
    }

    public static void CONSTEXPR_REQUIRE_FALSE(boolean condition) {
        probe("CONSTEXPR_REQUIRE_FALSE").isFalse(condition);
    }

    public static <T> void CONSTEXPR_REQUIRE_THAT(T value, ValueMatcher<? super T> matcher) {
        probe("CONSTEXPR_REQUIRE_THAT").that(value, matcher);
    }

    /** The method or class of this name, with the code of yours that it calls, must keep the rule. */
    public static void REQUIRE_CODE(String name, ValueMatcher<? super JudgedCode> rule) {
        judge(probe("REQUIRE_CODE"), name, rule);
    }

    public static void REQUIRE_NOTHROW(TestBody code) {
        runAndCatch(probe("REQUIRE_NOTHROW"), code);
    }

    public static void REQUIRE_THROWS_AS(TestBody code, Class<? extends Throwable> type) {
        LitmusProbe probe = probe("REQUIRE_THROWS_AS");
        probe.expecting(type);
        runAndCatch(probe, code);
    }

    public static <T extends Throwable> void REQUIRE_THROWS_MATCHES(
            TestBody code, Class<T> type, ValueMatcher<? super T> matcher) {
        LitmusProbe probe = probe("REQUIRE_THROWS_MATCHES");
        probe.expecting(type, matcher);
        runAndCatch(probe, code);
    }

    static LitmusProbe probe(String name) {
        return LitmusProbe.open(name, name + "(…)", "");
    }

    private static void runAndCatch(LitmusProbe probe, TestBody code) {
        try {
            code.run();
            probe.completed();
        } catch (Throwable thrown) {
            probe.threw(thrown);
        }
    }

    private static void judge(LitmusProbe probe, String name, ValueMatcher<? super JudgedCode> rule) {
        try {
            probe.code(name, rule);
        } finally {
            probe.abandon();
        }
    }
}
