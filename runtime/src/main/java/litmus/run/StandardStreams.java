package litmus.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** Routes {@code System.out}, {@code err} and {@code in} to the test that the calling thread works for, if any. */
public final class StandardStreams {
    private StandardStreams() {}

    /** Wraps whichever of the three is not routed yet. */
    public static synchronized void route() {
        if (!(System.out instanceof RoutedPrinter)) {
            System.setOut(printer(System.out, false));
        }
        if (!(System.err instanceof RoutedPrinter)) {
            System.setErr(printer(System.err, true));
        }
        if (!(System.in instanceof RoutedInput)) {
            System.setIn(new RoutedInput(System.in));
        }
    }

    /** A routed UTF-8 stream that writes to {@code outside} when no test is running. */
    public static PrintStream printer(OutputStream outside, boolean isError) {
        return new RoutedPrinter(new OutputStream() {
            @Override
            public void write(int b) throws IOException {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) throws IOException {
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
        });
    }

    private static final class RoutedPrinter extends PrintStream {
        RoutedPrinter(OutputStream out) {
            super(out, true, UTF_8);
        }

        /** Closing a writer over {@code System.out} must not silence the rest of the session. */
        @Override
        public void close() {
            flush();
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
