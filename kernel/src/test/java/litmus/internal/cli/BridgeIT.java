package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The example project, as somebody meets it who has only its checkout. */
class BridgeIT {
    @Test
    void oneJarRunsTheNotebooksAndBringsNoLibrary(@TempDir Path folder) throws Exception {
        Path example = Litmus.PROJECT.resolve("examples/bridge");
        Path first = folder.resolve("first");
        try (Stream<Path> files = Files.walk(example)) {
            for (Path file : files.filter(each -> !each.startsWith(example.resolve("target")))
                    .toList()) {
                Files.copy(file, first.resolve(example.relativize(file).toString()));
            }
        }
        Files.writeString(first.resolve("src/test/notebooks/apart.md"), """
                ```java
                TEST_CASE("no Jackson") { CHECK_THROWS_AS(Class.forName("com.fasterxml.jackson.databind.ObjectMapper"), ClassNotFoundException); }
                TEST_CASE("red") { CHECK(new com.example.shop.Basket().total() == 1); }
                ```
                """);
        assertThat(Litmus.in(folder).run("bridge").err()).contains("There is no pom.xml");

        assertThat(Litmus.in(first).run("bridge").out()).contains("Wrote .litmus/litmus-bridge.jar");

        Path project = Files.move(first, folder.resolve("a checkout"));
        try (ZipFile jar =
                new ZipFile(project.resolve(".litmus/litmus-bridge.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName)).allMatch(name -> name.matches("(META-INF/)?litmus/.*"));
        }
        Surefire build = Surefire.run(project, System.getProperty("java.home"));
        assertThat(build.result().out()).contains("got 0 != 1").doesNotContain("should not point at files");
        assertThat(build.cases())
                .hasSizeGreaterThan(2)
                .allSatisfy(test -> assertThat(test.status())
                        .as(test.name())
                        .isEqualTo(test.name().endsWith("red") ? "failed" : "passed"));
    }
}
