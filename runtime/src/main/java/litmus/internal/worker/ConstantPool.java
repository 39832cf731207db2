package litmus.internal.worker;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.function.UnaryOperator;

/**
 * Edits the texts of a class file, which hold every name in it. That includes the names which javac writes as strings,
 * for a switch on patterns or a serializable lambda.
 */
final class ConstantPool {
    private static final int COUNT_OFFSET = 8;
    private static final int TEXT = 1;
    /** The size of each kind of constant, by its tag, as in section 4.4 of the JVM's specification. */
    private static final int[] SIZES = {0, 0, 0, 5, 5, 9, 9, 3, 3, 5, 5, 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};

    private static final int SIZE_OF_TWO_SLOTS = 9;

    private ConstantPool() {}

    /** The name of a class's first field, or an empty text. */
    static String firstFieldOf(byte[] classFile) {
        ByteBuffer in = ByteBuffer.wrap(classFile);
        int[] starts = new int[in.getChar(COUNT_OFFSET)];
        int at = COUNT_OFFSET + 2;
        for (int slot = 1; slot < starts.length; slot++) {
            starts[slot] = at;
            at = endOfConstant(in, at);
            slot += classFile[starts[slot]] != TEXT && at - starts[slot] == SIZE_OF_TWO_SLOTS ? 1 : 0;
        }
        // The class's flags, name and superclass come before its interfaces, and a field's flags before its name.
        int fields = at + 8 + 2 * in.getChar(at + 6);
        if (in.getChar(fields) == 0) {
            return "";
        }
        int name = starts[in.getChar(fields + 4)];
        return new String(classFile, name + 3, in.getChar(name + 1), StandardCharsets.UTF_8);
    }

    private static int endOfConstant(ByteBuffer in, int at) {
        return at + (in.get(at) == TEXT ? 3 + in.getChar(at + 1) : SIZES[in.get(at)]);
    }

    /** Applies {@code edit} to each text that holds {@code marker}, which is in ASCII. */
    static byte[] replaceTexts(byte[] classFile, String marker, UnaryOperator<String> edit) {
        ByteBuffer in = ByteBuffer.wrap(classFile);
        String searchable = new String(classFile, StandardCharsets.ISO_8859_1);
        ByteArrayOutputStream edited = new ByteArrayOutputStream(classFile.length);
        int copied = 0;
        int at = COUNT_OFFSET + 2;
        int nextMarker = searchable.indexOf(marker);
        try (DataOutputStream out = new DataOutputStream(edited)) {
            for (int slots = in.getChar(COUNT_OFFSET) - 1; slots > 0 && nextMarker >= 0; slots--) {
                boolean isText = classFile[at] == TEXT;
                int end = endOfConstant(in, at);
                if (nextMarker < end) {
                    if (isText) {
                        out.write(classFile, copied, at + 1 - copied);
                        out.writeUTF(edit.apply(
                                new DataInputStream(new ByteArrayInputStream(classFile, at + 1, end)).readUTF()));
                        copied = end;
                    }
                    nextMarker = searchable.indexOf(marker, end);
                }
                slots -= !isText && end - at == SIZE_OF_TWO_SLOTS ? 1 : 0;
                at = end;
            }
            out.write(classFile, copied, classFile.length - copied);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return edited.toByteArray();
    }
}
