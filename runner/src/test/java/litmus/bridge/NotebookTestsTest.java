package litmus.bridge;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

public class NotebookTestsTest {
    @TempDir
    private Path folder;

    /** Stands for a class of the user's project. */
    public static int answer() {
        return 42;
    }

    @Test
    void eachTestIsAnEntryThatPointsAtItsLine() throws Throwable {
        Path file = Files.writeString(folder.resolve("a b.md"), """
                ```java
                import litmus.bridge.NotebookTestsTest;
                TEST_CASE("sees the project") { CHECK(NotebookTestsTest.answer() == 42); }
                TEST_CASE("red") { SECTION("inner") { CHECK(NotebookTestsTest.answer() == 41); } }
                TEST_CASE("waits") { missing(); }
                TEST_CASE("not chosen", "[slow]") {}
                ```
                """);

        List<DynamicTest> tests = NotebookTests.run(folder.toString(), "--", "~[slow]")
                .get(0)
                .getChildren()
                .map(DynamicTest.class::cast)
                .toList();

        assertThat(tests).extracting(DynamicTest::getDisplayName).containsExactly("sees the project", "red", "waits");
        assertThat(tests.get(1).getTestSourceUri().orElseThrow()).hasToString(file.toUri() + "?line=4");
        tests.get(0).getExecutable().execute();
        assertThatThrownBy(tests.get(1).getExecutable()::execute)
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("a b.md, line 4, in inner", "got 42 != 41");
        assertThatThrownBy(tests.get(2).getExecutable()::execute).hasMessageContaining("needs method missing()");
    }

    @Test
    void aFolderWithoutTestsFailsTheBuild() {
        assertThatThrownBy(() -> NotebookTests.run(folder.toString()))
                .isInstanceOf(IOException.class)
                .hasMessageMatching("(?is).*no test.*");
    }

    @Test
    void optionsAreThoseOfTheCommand() throws Exception {
        Files.writeString(folder.resolve("echo.tspec"), "$ echo hello\nhello\n");
        Path report = folder.resolve("report.json");

        assertThat(NotebookTests.run(folder.toString(), "-j", "2", "-r", "json::out=" + report))
                .hasSize(1);
        assertThat(report).content().contains("echo.tspec");
        assertThatThrownBy(() -> NotebookTests.run("--no-such-option"))
                .isInstanceOf(IOException.class)
                .hasMessageContaining("--no-such-option");
    }
}
