package litmus.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.Deque;

/** A test's own {@code System.out} and {@code System.in}. */
public final class TestStreams {
    /** How many bytes are kept from the start of the output, and how many from its end. */
    private static final int KEPT_BYTES = 32 * 1024;

    private static final int MAX_COMPARED_BYTES = 10 << 20;

    private final ByteArrayOutputStream head = new ByteArrayOutputStream(0);
    private final ByteArrayOutputStream tail = new ByteArrayOutputStream(0);
    private final Deque<ByteArrayOutputStream> diverted = new ArrayDeque<>();
    private long omitted;
    private volatile InputStream input = InputStream.nullInputStream();

    /** Sends standard output to a buffer until {@link #endDiversion}. */
    public synchronized void divert() {
        diverted.push(new ByteArrayOutputStream());
    }

    public synchronized String endDiversion() {
        return diverted.pop().toString(UTF_8);
    }

    /** Returns the input that was there before. */
    public InputStream replaceInput(InputStream replacement) {
        InputStream before = input;
        input = replacement;
        return before;
    }

    /** Gives what takes back the output from here on. */
    synchronized Runnable mark() {
        byte[] headNow = head.toByteArray();
        byte[] tailNow = tail.toByteArray();
        long omittedNow = omitted;
        return () -> {
            synchronized (this) {
                head.reset();
                head.writeBytes(headNow);
                tail.reset();
                tail.writeBytes(tailNow);
                omitted = omittedNow;
            }
        };
    }

    InputStream input() {
        return input;
    }

    synchronized void write(boolean isError, byte[] bytes, int offset, int length) {
        if (!isError && !diverted.isEmpty()) {
            ByteArrayOutputStream buffer = diverted.getFirst();
            buffer.write(bytes, offset, Math.min(length, MAX_COMPARED_BYTES - buffer.size()));
            return;
        }
        int room = Math.min(length, KEPT_BYTES - head.size());
        head.write(bytes, offset, room);
        tail.write(bytes, offset + room, length - room);
        if (tail.size() > 2 * KEPT_BYTES) {
            byte[] all = tail.toByteArray();
            omitted += all.length - KEPT_BYTES;
            tail.reset();
            tail.write(all, all.length - KEPT_BYTES, KEPT_BYTES);
        }
    }

    synchronized String output() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        all.writeBytes(head.toByteArray());
        if (omitted > 0) {
            all.writeBytes(("\n… " + omitted + " bytes left out …\n").getBytes(UTF_8));
        }
        all.writeBytes(tail.toByteArray());
        return all.toString(UTF_8).replace(System.lineSeparator(), "\n");
    }
}
