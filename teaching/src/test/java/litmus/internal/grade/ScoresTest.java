package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScoresTest {
    @ParameterizedTest
    @CsvSource({"1, 3, 3, 1", "2, 3, 6, 4", "2, 3, 4, 2.66"})
    void aShareIsRoundedDownOnlyIfItIsNotExact(double caught, int faults, BigDecimal points, BigDecimal earned) {
        TestKey key = new TestKey(0, new TestInfo("t", Tags.NONE, Location.UNKNOWN), 0);
        Rubric rubric = new Rubric(List.of(new Rubric.Item(key, "t", false, points)));
        Marks marks = new Marks(List.of(new Marks.Verdict(Status.FAILED, "", caught / faults)), "");
        assertThat(rubric.earned(marks, 0)).isEqualByComparingTo(earned);
    }

    @Test
    void anAssignmentWorthNothingHasAHistogramOfMarksGivenByHand() {
        assertThat(new Scores(List.of(new BigDecimal("0.5")), BigDecimal.ZERO).bins(20))
                .isEqualTo(Map.of("0", 1));
    }
}
