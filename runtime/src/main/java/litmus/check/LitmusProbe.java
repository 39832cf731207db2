package litmus.check;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import litmus.internal.advice.thrown.ExceptionAdvice;
import litmus.internal.run.Misuse;
import litmus.internal.run.NotWrittenYet;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.match.JudgedCode;
import litmus.match.ValueMatcher;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/**
 * One check while it is evaluated. The plugin turns {@code CHECK(a == b);} into
 *
 * <pre>{@code
 * LitmusProbe probe = LitmusProbe.open("CHECK", "CHECK(a == b)", "==");
 * try { probe.isTrue(probe.note(a, …) == probe.note(b, …)); } catch (Throwable thrown) { probe.threw(thrown); }
 * }</pre>
 *
 * A thread reuses its probes, so a passing check allocates nothing.
 */
public final class LitmusProbe extends Recorder {
    private static final ThreadLocal<LitmusProbe> OUTERMOST = ThreadLocal.withInitial(LitmusProbe::new);

    /** The probe for a nested check: one in a method that this check's expression calls. */
    private @Nullable LitmusProbe inner;

    private boolean inUse;
    private String name = "";
    private String source = "";
    private String operator = "";
    private @Nullable Class<?> expectedType;
    private @Nullable ValueMatcher<Throwable> expectedMatch;

    private LitmusProbe() {}

    /** The operator is that of the check's top-level comparison, or empty. */
    public static LitmusProbe open(String name, String source, String operator) {
        LitmusProbe probe = OUTERMOST.get();
        while (probe.inUse) {
            if (probe.inner == null) {
                probe.inner = new LitmusProbe();
            }
            probe = probe.inner;
        }
        return probe.begin(name, source, operator);
    }

    /** As {@link #open}, with a probe that no other check ever uses. */
    public static LitmusProbe openApart(String name, String source, String operator) {
        return new LitmusProbe().begin(name, source, operator);
    }

    private LitmusProbe begin(String name, String source, String operator) {
        inUse = true;
        this.name = name;
        this.source = source;
        this.operator = operator;
        return this;
    }

    public void isTrue(boolean condition) {
        if (condition) {
            pass();
        } else {
            fail(() -> outcome(false));
        }
    }

    public void isFalse(boolean condition) {
        if (condition) {
            fail(() -> outcome(true));
        } else {
            pass();
        }
    }

    public <T> void that(T value, ValueMatcher<? super T> matcher) {
        if (matcher.match(value)) {
            pass();
        } else {
            String why = Values.cut(String.valueOf(matcher.describe(value, false)));
            fail(() -> Comparison.saying(why));
        }
    }

    /** Code that is not written yet keeps no rule, not even one that forbids something. */
    public void code(String codeName, ValueMatcher<? super JudgedCode> rule) {
        JudgedCode code = JudgedCode.named(codeName);
        Optional<Location> stub = code.stub();
        if (stub.isPresent()) {
            Failure unwritten =
                    Failure.of("TODO", NotWrittenYet.MESSAGE, stub.get()).withNotes(List.of(ExceptionAdvice.ON_A_STUB));
            release();
            TestRun run = RunningTests.current();
            if (run != null) {
                run.failUnwritten(unwritten);
            }
            throw new NotWrittenYet();
        } else if (rule.match(code)) {
            pass();
        } else {
            String why = Values.cut(String.valueOf(rule.describe(code, false)));
            report(() -> failure(Comparison.saying(why), false).at(code.location()));
        }
    }

    public void equalInts(long a, long b) {
        if (a == b) {
            pass();
        } else {
            fail(() -> Comparison.saying("got " + a + " != " + b));
        }
    }

    public void unequalInts(long a, long b) {
        if (a != b) {
            pass();
        } else {
            fail(() -> Comparison.saying("got " + a + " == " + b));
        }
    }

    public void equalUnsigned(long a, long b) {
        if (a == b) {
            pass();
        } else {
            fail(() -> Comparison.saying("got " + Long.toUnsignedString(a) + " != " + Long.toUnsignedString(b)));
        }
    }

    public void unequalUnsigned(long a, long b) {
        if (a != b) {
            pass();
        } else {
            fail(() -> Comparison.saying("got " + Long.toUnsignedString(a) + " == " + Long.toUnsignedString(b)));
        }
    }

    public void same(@Nullable Object a, @Nullable Object b) {
        judge(a == b, () -> Comparison.of(a, "==", b, false));
    }

    public void notSame(@Nullable Object a, @Nullable Object b) {
        judge(a != b, () -> Comparison.of(a, "==", b, true));
    }

    public void isNull(@Nullable Object value) {
        same(value, null);
    }

    public void notNull(@Nullable Object value) {
        judge(value != null, () -> Comparison.saying("got null"));
    }

    public void equalStrings(@Nullable String a, @Nullable String b) {
        judge(a != null && a.equals(b), () -> Comparison.of(a, Comparison.EQUALS, b, false));
    }

    public void unequalStrings(@Nullable String a, @Nullable String b) {
        judge(!Objects.equals(a, b), () -> Comparison.of(a, Comparison.EQUALS, b, true));
    }

    public void equalBytes(byte[] a, byte[] b, int length) {
        int at = Arrays.mismatch(a, 0, length, b, 0, length);
        judge(
                at < 0,
                () -> Comparison.saying(
                        String.format("first difference at offset %d: 0x%02x != 0x%02x", at, a[at], b[at])));
    }

    /** Judges what an {@code EXO_TEST} returns, and answers true so that it is not judged twice. */
    public boolean returned(@Nullable Object value) {
        if (value instanceof Boolean condition) {
            isTrue(condition);
        } else if (value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte) {
            judge(((Number) value).longValue() != 0, () -> Comparison.saying("returned 0"));
        } else {
            release();
            throw new Misuse("An EXO_TEST returns a boolean or an integer, as in return n == 42; this one returned "
                    + Values.show(value) + ".");
        }
        return true;
    }

    /** Nothing is expected to be thrown. */
    public void expecting() {}

    public void expecting(Class<? extends Throwable> type) {
        expectedType = type;
    }

    @SuppressWarnings("unchecked")
    public <T extends Throwable> void expecting(Class<T> type, ValueMatcher<? super T> matcher) {
        expectedType = type;
        expectedMatch = (ValueMatcher<Throwable>) matcher;
    }

    /** Makes a statement of an expression that is evaluated only for what it throws. */
    public void discard(@Nullable Object value) {}

    public void run(TestBody code) throws Throwable {
        code.run();
    }

    /** Called when the code of an exception check ended without throwing. */
    public void completed() {
        Class<?> expected = expectedType;
        if (expected == null) {
            pass();
        } else {
            fail(() -> Comparison.saying("expected " + expected.getSimpleName() + ", but nothing was thrown"));
        }
    }

    public void threw(Throwable thrown) {
        Class<?> expected = expectedType;
        ValueMatcher<Throwable> matcher = expectedMatch;
        boolean wanted = expected != null && expected.isInstance(thrown);
        boolean mustPropagate = thrown instanceof ControlSignal || thrown instanceof Misuse;
        if (!inUse || mustPropagate || (thrown instanceof OutOfMemoryError && !wanted)) {
            abandon();
            throw LitmusProbe.<RuntimeException>unchecked(thrown);
        }
        if (wanted && matcher != null) {
            try {
                that(thrown, matcher);
            } finally {
                abandon();
            }
        } else if (wanted) {
            pass();
        } else {
            String start = expected == null ? "threw " : "expected " + expected.getSimpleName() + ", but it threw ";
            report(() -> {
                Failure described = Traces.describe(thrown);
                String message = withNullOperandNamed(described.message(), source);
                List<String> trace = described.trace();
                return failure(
                                Comparison.saying(
                                        start + Traces.headline(thrown).replace(described.message(), message)),
                                true)
                        .withTrace(trace.size() > 1 ? trace : List.of())
                        .withNotes(ExceptionAdvice.on(Failure.of(described.type(), message, described.location())
                                .withTrace(trace)));
            });
        }
    }

    /** Frees the probe for reuse, unless passing or failing already has. */
    public void abandon() {
        if (inUse) {
            release();
        }
    }

    private Comparison outcome(boolean outcome) {
        return operator.isEmpty()
                ? Comparison.saying("got " + outcome)
                : Comparison.of(side(Site.LEFT), operator, side(Site.RIGHT), outcome);
    }

    private void judge(boolean holds, Supplier<Comparison> why) {
        if (holds) {
            pass();
        } else {
            fail(why);
        }
    }

    private void pass() {
        release();
        TestRun run = RunningTests.current();
        if (run != null) {
            run.pass(source);
        }
    }

    private void fail(Supplier<Comparison> why) {
        report(() -> failure(why.get(), false));
    }

    private void report(Supplier<Failure> failure) {
        try {
            RunningTests.fail(
                    failure, CheckForm.named(name).map(CheckForm::endsTest).orElse(false));
        } finally {
            release();
        }
    }

    private Failure failure(Comparison why, boolean hasThrown) {
        return Failure.of(name, why.message() + describeMatches(source, hasThrown), Traces.caller())
                .withSource(source, operands(source))
                .withDiff(why.difference().lines())
                .withNotes(why.difference().notes());
    }

    private void release() {
        forget();
        expectedType = null;
        expectedMatch = null;
        inUse = false;
    }

    @SuppressWarnings("unchecked")
    static <T extends Throwable> RuntimeException unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
