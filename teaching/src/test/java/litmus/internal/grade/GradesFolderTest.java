package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.intake.Submission;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On a folder that version 0.1.0 wrote, which is never to be written anew. */
class GradesFolderTest {
    private static final Path SAMPLE = Path.of("src/test/resources/litmus/internal/grade/0.1.0");
    private static final String FINGERPRINT = "e6d719d0643dee51769fb253e820adc70afe3bb2a81b5ab4370c532bcb7d9ed9";
    private static final Submission ZOE = Submission.empty("class/Zoe Lee.md");
    private static final List<Rubric.Item> ITEMS = List.of(item("twice", 1), item("ten", 2), item("below zero", 0.5));

    @TempDir
    Path folder;

    @BeforeEach
    void copySample() throws IOException {
        try (Stream<Path> paths = Files.walk(SAMPLE)) {
            for (Path path : paths.skip(1).toList()) {
                Files.copy(path, folder.resolve(SAMPLE.relativize(path)));
            }
        }
    }

    @Test
    void savedMarksGiveTheSheetAndGradescopesFile() throws IOException {
        GradesFolder.requireReplaceable(folder);
        GradesFolder results = new GradesFolder(folder, new Rubric(ITEMS));
        Master master = Master.read(Files.writeString(folder.resolve("master.md"), ""));
        GradebookFiles files =
                new GradebookFiles(folder, results, Gradebooks.of(new Rubric(ITEMS), ZOE, folder), master);
        files.writeAll(Map.of(ZOE, results.saved(ZOE, FINGERPRINT)));
        files.writeGradescope(ZOE, results.saved(ZOE, FINGERPRINT).orElseThrow(), true);

        assertThat(Jsoup.parse(folder.resolve("feedback/class-Zoe-Lee-ede83c7fa0.html"))
                        .text())
                .containsOnlyOnce("3 of 3.5 points")
                .containsOnlyOnce("below zero");

        assertThat(Files.readAllLines(folder.resolve("grades.csv"))).endsWith("\"class/Zoe Lee.md\",3,3.5,1,2,0");
        assertThat(Files.readString(folder.resolve("index.html"))).contains("CHECK(twice(-1) == -2)");
        assertThat(folder.resolve("results.json")).content().startsWith("{\n \"score\": 3.0,");
    }

    @Test
    void marksAreNotUsedForOtherWorkOrOtherTests() throws IOException {
        Rubric reordered = new Rubric(List.of(ITEMS.get(2), ITEMS.get(1), ITEMS.get(0)));
        assertThat(new GradesFolder(folder, reordered).saved(ZOE, FINGERPRINT)).isEmpty();
        assertThat(new GradesFolder(folder, new Rubric(ITEMS)).saved(ZOE, "another"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"grades.csv", "index.html"})
    void aTeachersOwnFileIsRefusedEvenBesideAFolderOfMarks(String name) throws IOException {
        Files.writeString(folder.resolve(name), "student,final grade");
        assertThatThrownBy(() -> GradesFolder.requireReplaceable(folder))
                .hasMessageContaining(name + ": litmus grade did not write");
    }

    private static Rubric.Item item(String name, double points) {
        TestInfo test = new TestInfo(name, Tags.parse("[!points=" + points + "]"), Location.UNKNOWN);
        return new Rubric.Item(
                new TestKey(0, test, 0),
                name,
                false,
                BigDecimal.valueOf(test.tags().points()));
    }
}
