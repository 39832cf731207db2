package litmus.check;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import litmus.internal.language.Construct;
import litmus.internal.run.Captures;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.run.TestStreams;
import litmus.internal.value.Difference;
import litmus.internal.value.Traces;
import litmus.internal.value.Values;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;

/**
 * A block that holds something open: a section, captures, an input or an output check. The plugin turns
 * {@code if (SECTION("a")) body} into
 *
 * <pre>{@code
 * LitmusScope scope = LitmusScope.section("a");
 * try { if (scope.entered()) body; scope.reachedEnd(); }
 * catch (Throwable thrown) { scope.threw(thrown); throw thrown; }
 * finally { scope.close(); }
 * }</pre>
 */
public final class LitmusScope {
    private static final LitmusScope NOT_ENTERED = new LitmusScope(false, scope -> {});

    private final boolean entered;
    private final Consumer<LitmusScope> closing;
    private boolean reachedEnd;
    private boolean threw;

    private LitmusScope(boolean entered, Consumer<LitmusScope> closing) {
        this.entered = entered;
        this.closing = closing;
    }

    /** The prefix is a BDD word such as {@code "Given: "}, or empty. */
    public static LitmusScope section(String prefix, String name) {
        TestRun run = RunningTests.require("SECTION");
        if (!run.enterSection(prefix.isEmpty() ? Values.bare(name) : prefix + Values.bare(name))) {
            return NOT_ENTERED;
        }
        int mark = Captures.mark();
        return new LitmusScope(true, scope -> {
            Captures.closeTo(mark);
            run.leaveSection(scope.reachedEnd);
        });
    }

    /** The arguments are a label, its value, the next label and so on. */
    public static LitmusScope capture(@Nullable Object... labelled) {
        int mark = Captures.mark();
        for (int at = 0; at < labelled.length; at += 2) {
            Captures.add(String.valueOf(labelled[at]), labelled[at + 1]);
        }
        return new LitmusScope(true, scope -> Captures.closeTo(mark));
    }

    public static LitmusScope info(@Nullable Object... parts) {
        int mark = Captures.mark();
        Captures.addText(Arrays.stream(parts).map(Values::bare).collect(joining()));
        return new LitmusScope(true, scope -> Captures.closeTo(mark));
    }

    public static LitmusScope input(String text) {
        TestStreams streams = RunningTests.require("WITH_INPUT").streams();
        InputStream before = streams.replaceInput(new LineAtATime(text.getBytes(UTF_8)));
        return new LitmusScope(true, scope -> streams.replaceInput(before));
    }

    /** The name is {@code CHECK_OUTPUT} or {@code REQUIRE_OUTPUT}. */
    public static LitmusScope output(String name, String expected) {
        TestRun run = RunningTests.require(name);
        Location location = Traces.caller();
        run.streams().divert();
        return new LitmusScope(true, scope -> {
            String printed = run.streams().endDiversion();
            if (scope.threw) {
                System.out.print(printed);
            } else {
                compareOutput(name, printed.replace("\r\n", "\n"), expected.replace("\r\n", "\n"), location);
            }
        });
    }

    /**
     * Accepts {@code "hello"} for the output of {@code println("hello")}: the expected text may omit its last line end.
     */
    private static void compareOutput(String name, String printed, String expected, Location location) {
        if (printed.equals(expected)
                || (!expected.isEmpty() && !expected.endsWith("\n") && printed.equals(expected + "\n"))) {
            RunningTests.require(name).pass();
            return;
        }
        fail(
                name,
                () -> Failure.of(name, "it printed " + Values.show(printed), location)
                        .withSource(name + "(" + Values.show(expected) + ", { … })", List.of())
                        .withDiff(Difference.of(printed, expected).lines()));
    }

    @SafeVarargs
    @SuppressWarnings("varargs")
    public static <T> T generate(String label, T... values) {
        return generateFrom(label, Arrays.asList(values));
    }

    public static <T> T generateFrom(String label, Iterable<T> values) {
        return RunningTests.require("GENERATE").generate(label, values);
    }

    /** Reports a compile check. The block was compiled earlier, and {@code firstError} is empty if that succeeded. */
    public static void compiled(String name, String source, String firstError) {
        if (firstError.isEmpty() != name.endsWith("_NOT_COMPILES")) {
            RunningTests.require(name).pass();
            return;
        }
        String message = firstError.isEmpty() ? "it compiles" : "it does not compile: " + firstError;
        fail(name, () -> Failure.of(name, message, Traces.caller()).withSource(source, List.of()));
    }

    private static void fail(String name, Supplier<Failure> failure) {
        RunningTests.fail(failure, Construct.valueOf(name).endsTest());
    }

    /** What to close after a pass through a test with this fixture. */
    public static AutoCloseable closing(Object fixture) {
        return fixture instanceof AutoCloseable closeable ? closeable : () -> {};
    }

    /**
     * Runs statements that the plugin has moved out of a long method. The user wrote no such call, so it is taken out of
     * any trace.
     */
    public static void runPart(Runnable statements) {
        try {
            statements.run();
        } catch (Throwable thrown) {
            List<StackTraceElement> frames = new ArrayList<>(List.of(thrown.getStackTrace()));
            for (int at = 0; at + 1 < frames.size(); at++) {
                StackTraceElement frame = frames.get(at);
                if (frame.getMethodName().equals("runPart")
                        && frame.getClassName().equals(LitmusScope.class.getName())) {
                    frames.subList(at, at + 2).clear();
                    thrown.setStackTrace(frames.toArray(StackTraceElement[]::new));
                    break;
                }
            }
            throw thrown;
        }
    }

    public boolean entered() {
        return entered;
    }

    public void reachedEnd() {
        reachedEnd = true;
    }

    public void threw(Throwable thrown) {
        threw = true;
        TestRun run = RunningTests.current();
        if (run != null) {
            run.unwinding(thrown);
        }
    }

    public void close() {
        closing.accept(this);
    }

    /** The lambda form of a block. */
    public void run(TestBody body) {
        try {
            if (entered) {
                body.run();
            }
            reachedEnd();
        } catch (Throwable thrown) {
            threw(thrown);
            throw LitmusProbe.<RuntimeException>unchecked(thrown);
        } finally {
            close();
        }
    }

    /**
     * Gives at most one line per read, as a keyboard does. Otherwise the first {@code Scanner} would buffer all the
     * input, and leave none for a second.
     */
    private static final class LineAtATime extends ByteArrayInputStream {
        LineAtATime(byte[] bytes) {
            super(bytes);
        }

        @Override
        public synchronized int read(byte[] bytes, int offset, int length) {
            int end = pos;
            while (end < count - 1 && end - pos < length && buf[end] != '\n') {
                end++;
            }
            return super.read(bytes, offset, Math.min(length, end - pos + 1));
        }

        @Override
        public synchronized int available() {
            return 0;
        }
    }
}
