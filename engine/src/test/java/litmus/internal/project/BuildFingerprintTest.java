package litmus.internal.project;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuildFingerprintTest {
    private static final LocalDate DAY = LocalDate.of(2026, 1, 1);

    @TempDir
    Path folder;

    @Test
    void theVariablesThatTheBuildReadsCount() throws IOException {
        ProjectModel model = model("<version>${env.RELEASE_NAME}</version>");
        long usual = of(model, Map.of(), DAY);

        assertThat(of(model, Map.of("PWD", "/elsewhere", "FLAVOUR", "mint"), DAY.plusDays(1)))
                .isEqualTo(usual);
        assertThat(List.of(
                        usual,
                        of(model, Map.of("RELEASE_NAME", "1"), DAY),
                        of(model, Map.of("RELEASE_NAME", "2"), DAY),
                        of(model, Map.of("MAVEN_ARGS", "-Pfast"), DAY)))
                .doesNotHaveDuplicates();
    }

    @Test
    void aPluginMayReadAnyVariableThatIsNotTheTerminals() throws IOException {
        ProjectModel model = model("<plugin><executions><execution></execution></executions></plugin>");
        long usual = of(model, Map.of(), DAY);
        assertThat(of(model, Map.of("FLAVOUR", "mint"), DAY)).isNotEqualTo(usual);
        assertThat(of(model, Map.of("PWD", "/", "JPY_PARENT_PID", "7", "TERM_SESSION_ID", "a", "_", "b"), DAY))
                .isEqualTo(usual);
    }

    @Test
    void aSnapshotCountsWithItsPomAndForOneDay() throws IOException {
        Path snapshot = Files.createDirectories(folder.resolve("repository/tools/1-SNAPSHOT"));
        Files.writeString(snapshot.resolve("tools-1-SNAPSHOT.pom"), "old");
        ProjectModel model = model("", snapshot.resolve("tools-1-SNAPSHOT.jar"));
        long first = of(model, Map.of(), DAY);

        assertThat(of(model, Map.of(), DAY.plusDays(1))).isNotEqualTo(first);
        Files.writeString(snapshot.resolve("tools-1-SNAPSHOT.pom"), "new");
        assertThat(of(model, Map.of(), DAY)).isNotEqualTo(first);
    }

    @Test
    void aRangeOfVersionsCountsForOneDay() throws IOException {
        ProjectModel model = model("<version>[1.0,)</version>");
        assertThat(of(model, Map.of(), DAY)).isNotEqualTo(of(model, Map.of(), DAY.plusDays(1)));
    }

    private long of(ProjectModel model, Map<String, String> environment, LocalDate day) throws IOException {
        return BuildFingerprint.of(model, MavenBuild.of(model.directory()), environment, day);
    }

    private ProjectModel model(String pom, Path... libraries) throws IOException {
        Path shop = Files.createDirectories(folder.resolve("shop"));
        Files.writeString(shop.resolve("pom.xml"), pom);
        Files.writeString(shop.resolve("mvnw"), "#!/usr/bin/env sh\ncd $PWD");
        BuildTool tool = MavenBuild.of(shop);
        BuildInputs inputs = new BuildInputs(tool, ProjectCopy.make(tool, folder.resolve("copy")));
        for (Path file : tool.buildFiles()) {
            inputs.add(file);
        }
        for (Path library : libraries) {
            inputs.addIfSnapshot(library);
        }
        return new ProjectModel(
                shop,
                List.of(),
                List.of(libraries),
                inputs.toList(),
                PathPatterns.ALL,
                "",
                List.of(),
                Map.of(),
                List.of());
    }
}
