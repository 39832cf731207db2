package litmus.internal.javac.session;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import org.junit.jupiter.api.Test;

class JShellRecordsTest {
    @Test
    void replacedSnippetsGoAndADroppedNameGetsANewWrapper() {
        try (JShell shell = JShell.builder().executionEngine("local").build()) {
            JShellRecords records = new JShellRecords(shell);
            shell.eval("int n;");
            Snippet last = shell.eval("long n;").get(0).snippet();
            assertThat(List.of("REPL.$JShell$1", "REPL.$JShell$1B"))
                    .filteredOn(records.namesInUse())
                    .containsExactly("REPL.$JShell$1B");

            records.prune("REPL.$JShell$1"::equals);
            assertThat(shell.snippets()).containsExactly(last);

            records.follow(shell.drop(last));
            assertThat(shell.eval("char n;").get(0).snippet().id()).isEqualTo("2");
        }
    }
}
