package litmus.internal.tspec.syntax;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;
import java.util.HexFormat;
import java.util.Optional;

/** Makes invisible bytes visible, with the backslash escapes that an {@code (esc)} line reads back. */
public final class Escapes {
    private static final int QUOTED_BYTES = 200;
    private static final String ESCAPED = "\n\r\t\\";
    private static final String LETTERS = "nrt\\";

    private Escapes() {}

    public static String escape(Bytes bytes) {
        StringBuilder shown = new StringBuilder();
        ByteBuffer in = ByteBuffer.wrap(bytes.array());
        CharBuffer decoded = CharBuffer.allocate(bytes.length());
        CharsetDecoder decoder = UTF_8.newDecoder();
        while (in.hasRemaining()) {
            CoderResult result = decoder.decode(in, decoded.clear(), true);
            decoded.flip().codePoints().forEach(character -> append(character, shown));
            for (int i = 0; result.isError() && i < result.length(); i++) {
                shown.append(hex(in.get()));
            }
        }
        return shown.toString();
    }

    /** As {@link #escape}, for text with no quote after it, where a last space would go unseen. */
    public static String escapeLine(Bytes line) {
        String shown = escape(line);
        return shown.endsWith(" ") ? shown.substring(0, shown.length() - 1) + hex((byte) ' ') : shown;
    }

    public static String quote(Bytes bytes) {
        return bytes.length() > QUOTED_BYTES
                ? '"' + escape(bytes.slice(0, QUOTED_BYTES)) + "\"..."
                : '"' + escape(bytes) + '"';
    }

    /** Whether these bytes can be written as they are, and survive an editor and a notebook. */
    public static boolean isPlain(Bytes line) {
        return line.isUtf8() && line.text().codePoints().allMatch(c -> c == '\t' || !isInvisible(c));
    }

    static String hex(byte value) {
        return "\\x" + HexFormat.of().toHexDigits(value);
    }

    /** Empty if a backslash starts no escape. */
    static Optional<Bytes> unescape(Bytes escaped) {
        String text = escaped.octets();
        StringBuilder bytes = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at++);
            if (c != '\\') {
                bytes.append(c);
            } else if (at < text.length() && LETTERS.indexOf(text.charAt(at)) >= 0) {
                bytes.append(ESCAPED.charAt(LETTERS.indexOf(text.charAt(at++))));
            } else if (at + 2 < text.length()
                    && text.charAt(at) == 'x'
                    && HexFormat.isHexDigit(text.charAt(at + 1))
                    && HexFormat.isHexDigit(text.charAt(at + 2))) {
                bytes.append((char) HexFormat.fromHexDigits(text, at + 1, at + 3));
                at += 3;
            } else {
                return Optional.empty();
            }
        }
        return Optional.of(new Bytes(bytes.toString()));
    }

    private static void append(int character, StringBuilder shown) {
        if (ESCAPED.indexOf(character) >= 0) {
            shown.append('\\').append(LETTERS.charAt(ESCAPED.indexOf(character)));
        } else if (isInvisible(character)) {
            for (byte value : Character.toString(character).getBytes(UTF_8)) {
                shown.append(hex(value));
            }
        } else {
            shown.appendCodePoint(character);
        }
    }

    private static boolean isInvisible(int character) {
        return Character.isISOControl(character)
                || Character.getType(character) == Character.FORMAT
                || (character != ' ' && Character.isSpaceChar(character));
    }
}
