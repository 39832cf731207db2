package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.junit.jupiter.api.Test;

class GradesCsvTest {
    @Test
    void namesStayTextAndPointsAddUpExactly() {
        Rubric rubric = new Rubric(List.of(item("@sum, \"all\"", "0.1"), item("a;=b", "0.2")));
        Marks.Verdict passed = new Marks.Verdict(Status.PASSED, "");
        Marks marks = new Marks(List.of(passed, passed), "");
        assertThat(GradesCsv.of(rubric, Map.of(new Submission(Path.of("=cmd().ipynb"), false), Optional.of(marks))))
                .isEqualTo(
                        "\uFEFFsubmission,score,max_score,\"'@sum, \"\"all\"\"\",\"a;'=b\"\r\n'=cmd().ipynb,0.3,0.3,0.1,0.2\r\n");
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
        return new Rubric.Item(new TestKey(0, test, 0), name, false);
    }
}
