package litmus.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import litmus.internal.step.Steps;
import litmus.internal.value.Names;
import litmus.internal.value.Traces;
import org.jspecify.annotations.Nullable;

/** Routes {@code System.out}, {@code err} and {@code in} to the test that the calling thread works for, if any. */
public final class StandardStreams {
    private StandardStreams() {}

    /** Wraps whichever of the three is not routed yet. */
    public static synchronized void route() {
        if (!(System.out instanceof RoutedPrinter)) {
            System.setOut(new RoutedPrinter(routed(System.out, false)));
        }
        if (!(System.err instanceof RoutedPrinter)) {
            System.setErr(new RoutedPrinter(routed(System.err, true)));
        }
        if (!(System.in instanceof RoutedInput)) {
            System.setIn(new RoutedInput(System.in));
        }
    }

    /** A session's routed UTF-8 stream, which writes to {@code outside} when no test is running. */
    public static PrintStream printer(OutputStream outside, boolean isError) {
        return new SessionPrinter(routed(outside, isError));
    }

    private static OutputStream routed(OutputStream outside, boolean isError) {
        return new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
                Steps.printed(bytes, offset, length);
                TestRun run = RunningTests.streamOwner();
                if (run == null) {
                    outside.write(bytes, offset, length);
                } else {
                    run.streams().write(isError, bytes, offset, length);
                }
            }

            @Override
            public void flush() throws IOException {
                outside.flush();
            }
        };
    }

    private static class RoutedPrinter extends PrintStream {
        RoutedPrinter(OutputStream out) {
            super(out, true, UTF_8);
        }

        /** Closing a writer over {@code System.out} must not silence the rest of the session. */
        @Override
        public void close() {
            flush();
        }
    }

    /** Makes {@code printStackTrace} print as a cell's error does, without wrapper classes and Litmus's own frames. */
    private static final class SessionPrinter extends RoutedPrinter {
        private static final StackWalker STACK = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);

        SessionPrinter(OutputStream out) {
            super(out);
        }

        /** {@code Throwable} prints itself through this method, and then each line of its trace. */
        @Override
        public void println(@Nullable Object line) {
            boolean mayBeTrace = line instanceof Throwable
                    || (line instanceof String text && (text.startsWith("\t") || text.startsWith("Caused by: ")));
            if (!mayBeTrace || !Throwable.class.equals(STACK.getCallerClass().getNestHost())) {
                super.println(line);
            } else if (line instanceof Throwable thrown) {
                println(Names.clean(thrown.toString()));
                Traces.describe(thrown).trace().forEach(this::println);
            }
        }
    }

    private static final class RoutedInput extends InputStream {
        private final InputStream outside;

        RoutedInput(InputStream outside) {
            this.outside = outside;
        }

        @Override
        public int read() throws IOException {
            return source().read();
        }

        @Override
        public int read(byte[] bytes, int offset, int length) throws IOException {
            return source().read(bytes, offset, length);
        }

        @Override
        public int available() throws IOException {
            return source().available();
        }

        private InputStream source() {
            TestRun run = RunningTests.streamOwner();
            return run == null ? outside : run.streams().input();
        }
    }
}
