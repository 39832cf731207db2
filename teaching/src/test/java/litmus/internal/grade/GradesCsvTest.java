package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.intake.Submission;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GradesCsvTest {
    @Test
    void namesStayTextAndPointsAddUpExactly(@TempDir Path folder) throws IOException {
        Rubric rubric = new Rubric(List.of(item("@sum, \"all\"", "0.1"), item("a;=b", "0.2")));
        Marks.Verdict passed = new Marks.Verdict(Status.PASSED, "");
        Marks marks = new Marks(List.of(passed, passed), "");
        Submission formula = Submission.empty("=cmd().ipynb");
        assertThat(GradesCsv.of(Gradebooks.of(rubric, formula, folder), Map.of(formula, Optional.of(marks))))
                .isEqualTo(
                        "\uFEFFsubmission,score,max_score,\"'@sum, \"\"all\"\"\",\"a;'=b\"\r\n'=cmd().ipynb,0.3,0.3,0.1,0.2\r\n");
    }

    @Test
    void brokenFilesDoNotFillTheCommonestFailures(@TempDir Path folder) throws IOException {
        Rubric rubric = new Rubric(List.of(item("a", "1"), item("b", "1")));
        Submission one = Submission.empty("one");
        Map.of(Marks.UNREADABLE, 0, "needs class Bag", 1).forEach((cause, rows) -> {
            Marks.Verdict verdict = new Marks.Verdict(Status.ERROR, cause);
            String page = OverviewPage.of(
                    assertDoesNotThrow(() -> Gradebooks.of(rubric, one, folder)),
                    Map.of(one, Optional.of(new Marks(List.of(verdict, verdict), ""))));
            assertThat(Jsoup.parse(page).select("code")).hasSize(rows);
        });
    }

    @Test
    void aLongScaleIsCountedInTenths() {
        List<BigDecimal> scores =
                Stream.of("0", "9.5", "10", "100").map(BigDecimal::new).toList();
        assertThat(new Scores(scores, new BigDecimal("100")).bins(20))
                .hasSize(11)
                .containsAllEntriesOf(Map.of("0+", 2, "10+", 1, "90+", 0, "100", 1));
        assertThat(new Scores(List.of(BigDecimal.ZERO), BigDecimal.ZERO).bins(20))
                .isEqualTo(Map.of("0", 1));
    }

    private static Rubric.Item item(String name, String points) {
        TestInfo test = new TestInfo(name, Tags.parse("[!points=" + points + "]"), Location.UNKNOWN);
        return new Rubric.Item(
                new TestKey(0, test, 0),
                name,
                false,
                BigDecimal.valueOf(test.tags().points()));
    }
}
