package litmus.internal.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AtomicFileTest {
    @TempDir
    Path folder;

    @Test
    void keepsPermissionsAndLinks() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwxr-----"));
        Path link = Files.createSymbolicLink(folder.resolve("link"), Path.of("file"));

        AtomicFile.write(link, new byte[] {'n'});

        assertThat(link).isSymbolicLink();
        assertThat(file).hasContent("n");
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)))
                .isEqualTo("rwxr-----");
    }

    @Test
    void createsTheTargetOfADanglingLink() throws IOException {
        AtomicFile.write(Files.createSymbolicLink(folder.resolve("link"), Path.of("new")), new byte[] {'n'});
        assertThat(folder.resolve("new")).hasContent("n");
    }

    @Test
    void theOldContentStaysUntilTheNewIsWhole() throws IOException {
        Path file = Files.writeString(folder.resolve("file"), "old");

        assertThatThrownBy(() -> AtomicFile.write(file, out -> {
                    out.write(new byte[100_000]);
                    assertThat(file).hasContent("old");
                    throw new IOException("disk full");
                }))
                .hasMessage("disk full");

        assertThat(file).hasContent("old");
        assertThat(folder.toFile().list()).containsExactly("file");
    }

    @Test
    void aMissingFolderIsReportedInTheFilesName() {
        Path file = folder.resolve("none/file");
        assertThatThrownBy(() -> AtomicFile.write(file, new byte[0])).hasMessage(file + ": its folder does not exist");
    }
}
