package litmus.internal.picture;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import litmus.internal.heap.HeapRecorder;
import litmus.internal.heap.HeapRecorder.Scope;
import litmus.internal.heap.HeapStep;
import litmus.result.Location;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.xml.sax.InputSource;

class StepDisplayTest {
    private static final String CELL = """
            int twice(int n) {
                return n + n; // <b>
            }
            int x = twice(2);
            x++;""";

    private final HeapRecorder recorder = new HeapRecorder();

    private HeapStep step(int line, String note, String printed, Scope... scopes) {
        return new HeapStep(Location.inCell(3, line), note, printed, recorder.snapshot(List.of(scopes)));
    }

    private static Map<String, String> display(List<HeapStep> steps) {
        return StepDisplay.of(steps, false, place -> Optional.of(CELL));
    }

    private List<HeapStep> aCall() {
        Scope empty = new Scope(0, "Variables", Map.of());
        Scope call = new Scope(1, "twice", Map.of("n", 2));
        return List.of(
                step(4, "", "", empty),
                step(2, "", "", empty, call),
                step(2, "twice returns 4", "<i>\n", empty, call),
                step(5, "", "", new Scope(0, "Variables", Map.of("x", 4))));
    }

    @Test
    void theTextGivesWhatEachLineHasChanged() {
        assertThat(display(aCall()).get("text/plain")).isEqualTo("""
                Step 1, cell 3, line 4: int x = twice(2);
                    twice: n = 2
                Step 2, line 2: return n + n; // <b>
                    printed: <i>
                Step 3, line 2: twice returns 4
                    Variables: x = 4
                Step 4, line 5: x++;""");
    }

    @Test
    void afterAReturnTheLineThatHasJustRunIsTheCall() {
        Document page = Jsoup.parse(requireNonNull(display(aCall()).get("text/html")));

        assertThat(page.select(".litmus-step").eachAttr("class"))
                .containsExactly(
                        "litmus-step litmus-now-3 litmus-before--1",
                        "litmus-step litmus-now-1 litmus-before-3",
                        "litmus-step litmus-now-1 litmus-before-1",
                        "litmus-step litmus-now-4 litmus-before-3");
        assertThat(page.select("b, i")).isEmpty();
        assertThat(page.select("img").eachAttr("alt")).endsWith("Variables: x = 4");
    }

    @Test
    void largePicturesAreCutAtAboutAMegabyte() {
        HeapStep large = step(4, "", "", new Scope(0, "Variables", Map.of("grid", new int[20][20])));

        Map<String, String> data = display(Collections.nCopies(HeapStep.MOST, large));

        assertThat(data.get("text/html"))
                .hasSizeBetween(StepDisplay.MOST_CHARACTERS / 2, StepDisplay.MOST_CHARACTERS * 11 / 10);
        assertThat(data.get("text/plain"))
                .containsPattern("Only the first \\d+ steps are drawn, as their pictures take 1 MB");
    }

    @Test
    void theUsersTextStaysTextInThePicture() throws Exception {
        String hostile = "</text><script>&\"'\0\uffff\ud800";
        Map<String, String> data =
                HeapPicture.of(recorder.snapshot(List.of(new Scope(0, "Variables", Map.of("s", hostile)))));

        var svg = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(new InputSource(new StringReader(data.get("image/svg+xml"))));

        assertThat(svg.getElementsByTagName("script").getLength()).isZero();
        assertThat(svg.getElementsByTagName("desc").item(0).getTextContent())
                .isEqualTo("s = \"</text><script>&\\\"'\\u0000\\uffff\\ud800\"")
                .isEqualTo(data.get("text/plain"))
                .isEqualTo(Jsoup.parse(requireNonNull(data.get("text/html")))
                        .select("img")
                        .attr("alt"));
    }
}
