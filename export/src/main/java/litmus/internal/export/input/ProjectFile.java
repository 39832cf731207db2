package litmus.internal.export.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import litmus.internal.file.AtomicFile;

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

    public String checksum() {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    /** Makes the folders above it too. */
    public void writeTo(Path file) throws IOException {
        Files.createDirectories(requireNonNull(file.getParent()));
        AtomicFile.write(file, bytes);
        if (isExecutable) {
            file.toFile().setExecutable(true, false);
        }
    }
}
