package litmus.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import litmus.internal.run.StandardStreams;

/** Plays back what was typed for {@code System.in}. The files that {@code /save} writes call it. */
public final class TypedInput extends InputStream {
    /** A read takes one line at most, as from a keyboard, so that one {@code Scanner} leaves the rest for the next. */
    private static final Queue<ByteArrayInputStream> lines = new ConcurrentLinkedQueue<>();

    private final InputStream keyboard;

    private TypedInput(InputStream keyboard) {
        this.keyboard = keyboard;
    }

    /** Call this before any code takes hold of {@code System.in}. Tests keep their own input. */
    public static void connect() {
        System.setIn(new TypedInput(System.in));
        StandardStreams.route();
    }

    /** The next lines that {@code System.in} gives, in place of any that were not read. Real input follows them. */
    public static void type(String... typed) {
        lines.clear();
        for (String line : typed) {
            lines.add(new ByteArrayInputStream((line + "\n").getBytes(UTF_8)));
        }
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
        ByteArrayInputStream line = lines.peek();
        return (line == null ? keyboard : line).available();
    }

    private InputStream source() {
        ByteArrayInputStream line = lines.peek();
        if (line != null && line.available() == 0) {
            lines.remove(line);
            line = lines.peek();
        }
        return line == null ? keyboard : line;
    }
}
