package litmus.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import litmus.internal.command.ExitStatus;
import litmus.internal.command.Terminal;
import litmus.internal.export.input.ProjectFile;
import litmus.internal.install.Installation;
import litmus.internal.remote.BridgeJar;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus bridge}. */
@Command(
        name = "bridge",
        mixinStandardHelpOptions = true,
        description = "Puts one jar into a project, with which its own build runs notebooks as JUnit tests.",
        exitCodeOnExecutionException = ExitStatus.UNUSABLE)
public final class BridgeCommand implements Callable<Integer> {
    private static final String JAR = ".litmus/litmus-bridge.jar";

    /** As a profile, so that the jar is no dependency of a POM that is published. */
    private static final String FOR_MAVEN = """
            Add this to the <profiles> of pom.xml:

              <profile>
                <id>notebooks</id>
                <activation><file><exists>.litmus/litmus-bridge.jar</exists></file></activation>
                <properties><litmus.jar>${project.basedir}/.litmus/litmus-bridge.jar</litmus.jar></properties>
                <dependencies>
                  <dependency>
                    <groupId>litmus</groupId><artifactId>litmus-bridge</artifactId><version>1</version>
                    <scope>system</scope><systemPath>${litmus.jar}</systemPath>
                  </dependency>
                </dependencies>
              </profile>
            """;

    private static final String FOR_GRADLE = """
            Add this to the build script:

              dependencies { testImplementation(files(".litmus/litmus-bridge.jar")) }
            """;

    private static final String TEST = """

            Then this test, for JUnit 5 or 6, runs the notebooks:

              class NotebooksTest {
                  @org.junit.jupiter.api.TestFactory
                  java.util.List<org.junit.jupiter.api.DynamicContainer> notebooks() throws Exception {
                      return litmus.bridge.NotebookTests.run("src/test/notebooks");
                  }
              }
            """;

    @Parameters(
            paramLabel = "PROJECT",
            arity = "0..1",
            description = "The folder of a Maven or Gradle project. By default, this one.")
    private Path project = Path.of(".");

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        return Terminal.of(spec).attempt(terminal -> {
            terminal.print(install());
            return ExitStatus.PASSED;
        });
    }

    private String install() throws IOException {
        Path buildFile = Stream.of("pom.xml", "build.gradle.kts", "build.gradle")
                .map(project::resolve)
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new IOException("There is no pom.xml or Gradle build script in " + project + "."));
        Path jar = project.resolve(JAR).normalize();
        if (Files.exists(jar) && !BridgeJar.isOne(jar)) {
            throw new IOException(jar + " is there, and litmus bridge did not write it. Move it away.");
        }
        ProjectFile.of(BridgeJar.pack(Installation.home().resolve("lib"))).writeTo(jar.toAbsolutePath());
        Path ignored = jar.resolveSibling(".gitignore");
        if (!Files.exists(ignored)) {
            // Many projects ignore every jar.
            Files.writeString(ignored, "!*.jar\n");
        }
        String build = new String(Files.readAllBytes(buildFile), UTF_8);
        String wrote = "Wrote " + jar + ". Commit its folder.\n";
        if (build.contains(JAR)) {
            return wrote;
        }
        return wrote
                + (buildFile.endsWith("pom.xml") ? FOR_MAVEN : FOR_GRADLE)
                + (build.contains("activeByDefault")
                        ? "\nAn active profile turns off those that are activeByDefault. To keep them, add its properties and its dependency without a profile.\n"
                        : "")
                + (build.contains("litmus-runner") ? "\nThe dependency on litmus-runner can then go.\n" : TEST);
    }
}
