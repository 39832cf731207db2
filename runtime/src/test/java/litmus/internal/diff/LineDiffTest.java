package litmus.internal.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import litmus.result.DiffLine;
import litmus.result.DiffLine.Kind;
import org.junit.jupiter.api.Test;

class LineDiffTest {
    private static List<String> lines(String prefix, int count) {
        return IntStream.range(0, count).mapToObj(number -> prefix + number).toList();
    }

    @Test
    void aChangeHasTwoLinesOfContextOnEachSide() {
        List<String> changed = new ArrayList<>(lines("", 20));
        changed.set(10, "new");

        assertThat(LineDiff.between(lines("", 20), changed))
                .extracting(line -> line.kind() + " " + line.text())
                .containsExactly(
                        "GAP 8 the same",
                        "SAME 8",
                        "SAME 9",
                        "EXPECTED 10",
                        "ACTUAL new",
                        "SAME 11",
                        "SAME 12",
                        "GAP 7 the same");
        assertThat(LineDiff.between(changed, changed)).isEmpty();
    }

    @Test
    void aHugeDifferenceIsCutShortAndSaysSo() {
        assertThat(LineDiff.between(lines("old", 50_000), lines("new", 50_000)))
                .hasSizeLessThan(50)
                .contains(new DiffLine(Kind.GAP, "980 more"))
                .endsWith(new DiffLine(Kind.GAP, "the rest is left out"));
    }

    @Test
    void soAreManySmallOnes() {
        List<String> changed = lines("", 900).stream()
                .map(line -> line.endsWith("0") ? "new" : line)
                .toList();

        assertThat(LineDiff.between(lines("", 900), changed))
                .hasSizeLessThan(100)
                .endsWith(new DiffLine(Kind.GAP, "the rest is left out"));
    }
}
