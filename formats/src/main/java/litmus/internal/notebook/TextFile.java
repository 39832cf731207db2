package litmus.internal.notebook;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import litmus.internal.file.FileFault;

/** Reads a file as UTF-8, within the size limit. */
public final class TextFile {
    static final String BYTE_ORDER_MARK = "\uFEFF";
    static final int MEGABYTE = 1024 * 1024;
    static final int LIMIT = 200 * MEGABYTE;

    private TextFile() {}

    /** The file's text, with its byte-order mark and line ends unchanged. */
    public static String read(Path file) throws UnreadableFile {
        ByteBuffer bytes = ByteBuffer.wrap(bytes(file));
        try {
            return UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException malformed) {
            long line = 1
                    + IntStream.range(0, bytes.position())
                            .filter(at -> bytes.get(at) == '\n')
                            .count();
            throw new UnreadableFile(file, line, "this is not UTF-8 text. Save the file with the encoding UTF-8.");
        }
    }

    public static byte[] bytes(Path file) throws UnreadableFile {
        try {
            if (Files.size(file) <= LIMIT) {
                return Files.readAllBytes(file);
            }
        } catch (IOException fault) {
            throw new UnreadableFile(file, FileFault.explain(fault));
        }
        throw new UnreadableFile(file, "the file is larger than the limit of 200 MB. Clear its outputs, or split it.");
    }

    static String withoutByteOrderMark(String text) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
    }

    static String withLf(String text) {
        return text.replace("\r\n", "\n").replace('\r', '\n');
    }
}
