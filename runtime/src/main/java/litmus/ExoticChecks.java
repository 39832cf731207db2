package litmus;

import litmus.check.LitmusProbe;
import org.jspecify.annotations.Nullable;

/** The assertions of exotic, the C test library. Each ends the test when it fails. */
public abstract class ExoticChecks extends OutcomeChecks {
    ExoticChecks() {}

    public static void EXO_ASSERT(boolean condition) {
        probe("EXO_ASSERT").isTrue(condition);
    }

    public static void EXO_ASSERT_EQ_INT(long a, long b) {
        probe("EXO_ASSERT_EQ_INT").equalInts(a, b);
    }

    public static void EXO_ASSERT_NE_INT(long a, long b) {
        probe("EXO_ASSERT_NE_INT").unequalInts(a, b);
    }

    public static void EXO_ASSERT_EQ_UINT(long a, long b) {
        probe("EXO_ASSERT_EQ_UINT").equalUnsigned(a, b);
    }

    public static void EXO_ASSERT_NE_UINT(long a, long b) {
        probe("EXO_ASSERT_NE_UINT").unequalUnsigned(a, b);
    }

    public static void EXO_ASSERT_EQ_PTR(@Nullable Object a, @Nullable Object b) {
        probe("EXO_ASSERT_EQ_PTR").same(a, b);
    }

    public static void EXO_ASSERT_NE_PTR(@Nullable Object a, @Nullable Object b) {
        probe("EXO_ASSERT_NE_PTR").notSame(a, b);
    }

    public static void EXO_ASSERT_NULL(@Nullable Object value) {
        probe("EXO_ASSERT_NULL").isNull(value);
    }

    public static void EXO_ASSERT_NOT_NULL(@Nullable Object value) {
        probe("EXO_ASSERT_NOT_NULL").notNull(value);
    }

    public static void EXO_ASSERT_STR_EQ(@Nullable String a, @Nullable String b) {
        probe("EXO_ASSERT_STR_EQ").equalStrings(a, b);
    }

    public static void EXO_ASSERT_STR_NE(@Nullable String a, @Nullable String b) {
        probe("EXO_ASSERT_STR_NE").unequalStrings(a, b);
    }

    public static void EXO_ASSERT_MEM_EQ(byte[] a, byte[] b, int length) {
        probe("EXO_ASSERT_MEM_EQ").equalBytes(a, b, length);
    }

    public static void EXO_FAIL(String message) {
        fail("EXO_FAIL", text(message), true);
    }

    public static void EXO_SKIP(String reason) {
        SKIP(reason);
    }

    /** Judges what the body of an {@code EXO_TEST} returned: true or non-zero passes. */
    public static void EXO_RESULT(@Nullable Object returned) {
        if (!Boolean.TRUE.equals(returned)) {
            LitmusProbe.open("return", "", "").returned(returned);
        }
    }
}
