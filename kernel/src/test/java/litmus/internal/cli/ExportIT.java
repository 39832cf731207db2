package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.zip.ZipFile;
import litmus.internal.install.Programs;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An exported project as its owner meets it. ParityIT compares its verdicts with the other ways of running. */
class ExportIT {
    @TempDir
    private static Path folder;

    private static Path project;

    @BeforeAll
    static void export() throws IOException {
        Files.writeString(folder.resolve("sums.jsh"), """
                int sum(int a, int b) { return a - b; }
                var seen = new ArrayList<Integer>();
                seen.add(1);
                TEST_CASE("adds") { int two = seen.size() + 1; CHECK(sum(two, 1) == 3); }
                TEST_CASE("takes only numbers") { CHECK_NOT_COMPILES({ sum("a", 1); }); }
                """);
        Litmus.Result result =
                Litmus.in(folder).run("export", "sums.jsh", "--to", "first", "--ci", "github", "--ci", "gitlab");
        assertThat(result.out()).as(result.err()).contains("1 test will fail");
        project = Files.move(folder.resolve("first"), folder.resolve("moved & renamed"));
    }

    @Test
    void itBuildsOnAnotherJdkAndAFailureShowsItsValues() throws Exception {
        String second = System.getProperty("litmus.secondJdk", "");
        Surefire build = Surefire.run(project, second.isEmpty() ? System.getProperty("java.home") : second);

        assertThat(build.result().status()).isEqualTo(1);
        assertThat(build.cases())
                .containsExactly(
                        new Surefire.Case("sums.SumsTest", "adds", "failed"),
                        new Surefire.Case("sums.SumsTest", "takes only numbers", "passed"));
        assertThat(build.result().out()).contains("CHECK(sum(two, 1) == 3)", "got 1 != 3", "at SumsTest.java, line ");
        assertThat(Files.readString(project.resolve("pom.xml")))
                .doesNotContain(Litmus.PROJECT.toString(), folder.toString());
    }

    @Test
    void theRuntimeIsAnArtifactWithSourcesAndJavadoc() throws IOException {
        assumeTrue(System.getProperty("it.test") == null, "a run of chosen tests does not make them");
        for (Map.Entry<String, String> jar :
                Map.of("sources", "java", "javadoc", "html").entrySet()) {
            Path file = Litmus.PROJECT.resolve(
                    "runtime/target/litmus-runtime-%s-%s.jar".formatted(Litmus.version(), jar.getKey()));
            try (ZipFile zip = new ZipFile(file.toFile())) {
                assertThat(zip.getEntry("litmus/Litmus." + jar.getValue()))
                        .as(jar.getKey())
                        .isNotNull();
            }
        }
    }

    @Test
    void actionlintAcceptsTheWorkflow() {
        assumeTrue(
                System.getenv("CI") != null || Programs.onPath("actionlint").isPresent(), "actionlint is not on PATH");
        Litmus.Result result = Litmus.in(project).exec("actionlint", ".github/workflows/test.yml");

        assertThat(result.status()).as(result.out() + result.err()).isZero();
        assertThat(project.resolve(".github/workflows/test.yml")).content().contains("surefire-reports/TEST-*.xml");
        assertThat(project.resolve(".gitlab-ci.yml")).content().contains("junit: target/surefire-reports/TEST-*.xml");
    }
}
