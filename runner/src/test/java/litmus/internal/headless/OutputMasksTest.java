package litmus.internal.headless;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import litmus.internal.notebook.UnreadableFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OutputMasksTest {
    @Test
    void anIdentityHashIsMaskedAndAnAddressIsNot() {
        assertThat(OutputMasks.DEFAULT.apply("Dog@1b6d3586 Ann@decade.example")).isEqualTo("Dog@… Ann@decade.example");
    }

    @Test
    void aFilesMasksApplyInOrderAndReplaceWithPlainText(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("masks.cfg"), """
                [times]
                regex: \\d+ ms
                replace: TIME

                regex: ^TIME
                replace: $1
                """);

        assertThat(OutputMasks.DEFAULT.plusFile(file).apply("took 12 ms\n3 ms")).isEqualTo("took TIME\n$1");
    }

    @Test
    void aMaskThatCouldNotWorkIsRefused(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("masks.cfg"), "regex: lonely\n");

        assertThatThrownBy(() -> OutputMasks.DEFAULT.plusFile(file))
                .isInstanceOf(UnreadableFile.class)
                .hasMessageContaining("holds no mask");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> OutputMasks.DEFAULT.plus("(", ""))
                .withMessageStartingWith("Malformed mask \"(\"");
    }
}
