package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.List;
import litmus.internal.install.Programs;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code ./litmus}, in a made-up checkout whose Maven only counts its runs. The wheel's test does a real build. */
class CheckoutLauncherIT {
    private static final String MAVEN = """
            mkdir -p kernel/target/litmus/lib kernel/target/litmus/bin
            echo 'echo ran "$@"' > kernel/target/litmus/bin/litmus
            chmod +x kernel/target/litmus/bin/litmus
            echo built > kernel/target/litmus/lib/build
            """;

    @TempDir
    Path checkout;

    @TempDir
    Path tools;

    private Path source;

    @BeforeEach
    void makeCheckout() throws IOException {
        Files.copy(Litmus.PROJECT.resolve("litmus"), checkout.resolve("litmus"), StandardCopyOption.COPY_ATTRIBUTES);
        for (String folder : List.of("main", "package", "assembly")) {
            Files.createDirectories(checkout.resolve("kernel/src").resolve(folder));
        }
        Files.createFile(checkout.resolve("pom.xml"));
        Files.createFile(checkout.resolve("kernel/pom.xml"));
        source = Files.createFile(checkout.resolve("kernel/src/main/Main.java"));
        for (String tool : List.of("readlink", "find", "rm", "mkdir", "chmod")) {
            tool(tool, "exec '" + Programs.onPath(tool).orElseThrow() + "' \"$@\"");
        }
    }

    @Test
    void buildsOnFirstUseAndAgainOnlyAfterAChange() throws IOException {
        tool("javac", "echo javac 17.0.1");
        tool("mvn", MAVEN);
        assertThat(launch().err()).contains("building");
        assertThat(launch()).isEqualTo(new Litmus.Result(0, "ran test a b\n", ""));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(5)));
        assertThat(launch().err()).contains("building");
    }

    @Test
    void namesWhatIsMissing() throws IOException {
        assertRefused("no JDK was found", "Install a JDK 17");
        tool("javac", "echo javac 11.0.2");
        assertRefused("javac 11.0.2 is too old");
        tool("javac", "echo javac 21");
        assertRefused("mvn was not found", "Install Apache Maven");
        tool("mvn", "echo 'Main.java is wrong'; exit 1");
        assertRefused("Main.java is wrong", "the build failed");
    }

    private void assertRefused(String... words) {
        Litmus.Result result = launch();
        assertThat(result.err()).contains(words);
        assertThat(result.status()).isEqualTo(2);
    }

    private void tool(String name, String script) throws IOException {
        assertThat(Files.writeString(tools.resolve(name), "#!/bin/sh\n" + script)
                        .toFile()
                        .setExecutable(true))
                .isTrue();
    }

    private Litmus.Result launch() {
        return Litmus.in(tools)
                .env("PATH", tools.toString())
                .env("JAVA_HOME", "")
                .exec(checkout.resolve("litmus").toString(), "test", "a b");
    }
}
