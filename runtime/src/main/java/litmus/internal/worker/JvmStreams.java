package litmus.internal.worker;

import java.io.InputStream;
import java.io.PrintStream;

/** What {@code System.out}, {@code err} and {@code in} are at some moment. */
record JvmStreams(PrintStream out, PrintStream err, InputStream in) {
    static JvmStreams current() {
        return new JvmStreams(System.out, System.err, System.in);
    }

    /** Puts these in force, and returns those that were. */
    JvmStreams swapIn() {
        JvmStreams before = current();
        System.setOut(out);
        System.setErr(err);
        System.setIn(in);
        return before;
    }

    boolean areInForce() {
        return out.equals(System.out) && err.equals(System.err) && in.equals(System.in);
    }
}
