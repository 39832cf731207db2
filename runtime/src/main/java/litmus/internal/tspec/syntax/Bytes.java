package litmus.internal.tspec.syntax;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;

/** Immutable bytes. They are held one to a {@code char}, so that {@link String}'s searching and slicing work on them. */
public record Bytes(String octets) {
    public static final Bytes NONE = new Bytes("");

    public static Bytes of(byte[] bytes) {
        return new Bytes(new String(bytes, ISO_8859_1));
    }

    public static Bytes utf8(String text) {
        return of(text.getBytes(UTF_8));
    }

    public static String inWords(long count) {
        return count + (count == 1 ? " byte" : " bytes");
    }

    public int length() {
        return octets.length();
    }

    public byte[] array() {
        return octets.getBytes(ISO_8859_1);
    }

    public String text() {
        return new String(array(), UTF_8);
    }

    public boolean isUtf8() {
        return equals(utf8(text()));
    }

    public Bytes slice(int from, int to) {
        return new Bytes(octets.substring(from, to));
    }

    /** Each with its newline, which the last may lack. */
    public List<Bytes> lines() {
        List<Bytes> lines = new ArrayList<>();
        int start = 0;
        while (start < length()) {
            int newline = octets.indexOf('\n', start);
            int end = newline < 0 ? length() : newline + 1;
            lines.add(slice(start, end));
            start = end;
        }
        return lines;
    }

    public boolean endsLine() {
        return octets.endsWith("\n");
    }

    public Bytes withoutNewline() {
        return endsLine() ? slice(0, length() - 1) : this;
    }
}
