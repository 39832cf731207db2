package litmus.internal.export.input;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What one file of the project is to hold. */
@SuppressWarnings("ArrayRecordComponent") // It is written out, and never compared as a record.
public record ProjectFile(byte[] bytes, boolean isExecutable) {
    /** The file that marks a folder as an export. It has a checksum and a path for each of the others. */
    public static final String MANIFEST = ".litmus-export";

    public static ProjectFile of(String text) {
        return of(text.getBytes(UTF_8));
    }

    public static ProjectFile of(byte[] bytes) {
        return new ProjectFile(bytes, false);
    }
}
