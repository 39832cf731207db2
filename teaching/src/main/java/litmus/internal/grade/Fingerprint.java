package litmus.internal.grade;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import litmus.internal.file.Folders;

/** A SHA-256 hash of values and files. It shows whether anything that a saved result depends on has changed. */
final class Fingerprint {
    private final MessageDigest digest;

    Fingerprint() {
        try {
            digest = MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException everyJdkHasIt) {
            throw new IllegalStateException(everyJdkHasIt);
        }
    }

    Fingerprint add(Object value) {
        digest.update((value + "\0").getBytes(UTF_8));
        return this;
    }

    Fingerprint addBytes(byte[] bytes) {
        digest.update(bytes);
        return add(bytes.length);
    }

    /** Adds a file's bytes, or a folder's names and bytes. */
    Fingerprint addContent(Path path) throws IOException {
        if (Files.isDirectory(path)) {
            for (Path child : Folders.children(path).stream().sorted().toList()) {
                add(String.valueOf(child.getFileName())).addContent(child);
            }
        } else if (Files.isRegularFile(path) && Files.isReadable(path)) {
            try (InputStream in = new DigestInputStream(Files.newInputStream(path), digest)) {
                add(in.transferTo(OutputStream.nullOutputStream()));
            }
        }
        return this;
    }

    /** The hash in hexadecimal. Ask only once, as asking resets it. */
    @Override
    public String toString() {
        return HexFormat.of().formatHex(digest.digest());
    }
}
