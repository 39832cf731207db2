package litmus.export;

import static java.nio.charset.StandardCharsets.UTF_8;

/** What one file of the project is to hold. */
@SuppressWarnings("ArrayRecordComponent") // It is written out, and never compared as a record.
record ProjectFile(byte[] bytes, boolean isExecutable) {
    static ProjectFile of(String text) {
        return of(text.getBytes(UTF_8));
    }

    static ProjectFile of(byte[] bytes) {
        return new ProjectFile(bytes, false);
    }
}
