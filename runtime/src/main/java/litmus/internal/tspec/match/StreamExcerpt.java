package litmus.internal.tspec.match;

import java.io.ByteArrayOutputStream;
import litmus.internal.process.ByteSink;
import litmus.internal.tspec.syntax.Bytes;
import litmus.internal.tspec.syntax.Escapes;

/** The beginning and the end of a stream of any length. */
public final class StreamExcerpt implements ByteSink {
    private static final int SHOWN_BYTES = 2_000;

    private final long headLimit;
    private final ByteArrayOutputStream head = new ByteArrayOutputStream();
    private final byte[] tail = new byte[SHOWN_BYTES];
    private long total;

    public StreamExcerpt(long headLimit) {
        this.headLimit = headLimit;
    }

    @Override
    public void accept(byte[] buffer, int length) {
        head.write(buffer, 0, (int) Math.min(length, headLimit - head.size()));
        int fresh = Math.min(length, tail.length);
        System.arraycopy(tail, fresh, tail, 0, tail.length - fresh);
        System.arraycopy(buffer, length - fresh, tail, tail.length - fresh, fresh);
        total += length;
    }

    public long total() {
        return total;
    }

    public boolean isWhole() {
        return total == head.size();
    }

    public Bytes head() {
        return Bytes.of(head.toByteArray());
    }

    public boolean is(Bytes expected) {
        return total == expected.length() && head().equals(expected);
    }

    /** Short enough to show. */
    public String shown(boolean escape) {
        if (total <= 2 * SHOWN_BYTES) {
            return show(head(), escape);
        }
        return show(head().slice(0, SHOWN_BYTES), escape) + "\n... " + Bytes.inWords(total - 2 * SHOWN_BYTES)
                + " left out ...\n" + show(Bytes.of(tail), escape);
    }

    private static String show(Bytes bytes, boolean escape) {
        StringBuilder shown = new StringBuilder();
        for (Bytes line : bytes.lines()) {
            Bytes text = line.withoutNewline();
            shown.append(escape && !Escapes.isPlain(text) ? Escapes.escape(text) : text.text());
            shown.append(line.endsLine() ? "\n" : "");
        }
        return shown.toString();
    }
}
