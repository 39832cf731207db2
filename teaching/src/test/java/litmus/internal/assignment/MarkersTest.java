package litmus.internal.assignment;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkersTest {
    private static Master master(ObjectNode cell) throws IOException {
        return Master.of(Format.JUPYTER.parse(Path.of("m.ipynb"), Ipynb.print(Ipynb.of(List.of(cell)))));
    }

    private static Master code(String lines) throws IOException {
        return master(Ipynb.codeCell(lines.replace("~", "\n")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "// BEGIN SOLUTION~secret~// END SOLUTION",
                "\t//begin  solution \r~secret\r~//End Solution\r~",
                "// BEGIN\u00a0SOLUTION (2 points)~secret~/* END SOLUTION */",
                "### BEGIN SOLUTION ###~secret~// --- END SOLUTION ---",
                "// BEGIN SOLUTION~// BEGIN HIDDEN TESTS~secret~// END HIDDEN TESTS~// END SOLUTION"
            })
    void markersMayBeTypedLoosely(String source) throws IOException {
        assertThat(code("kept~" + source).cells().get(0).without(Region.Kind.SOLUTION))
                .isEqualToIgnoringWhitespace("kept");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            // BEGIN SOLUTION~x                                     | 1 | has no END SOLUTION
            x~// END HIDDEN TESTS                                   | 2 | has no BEGIN HIDDEN TESTS
            // BEGIN SOLUTION~x~// BEGIN SOLUTION~// END SOLUTION   | 3 | follows another
            // BEGIN SOLUTION~x~// END HIDDEN TESTS                 | 3 | where END SOLUTION should
            // BEGIN SOLUTON~x~// END SOLUTON                       | 1 | almost a marker
            // BEGNI SOLUTION~x~// EDN SOLUTION                     | 1 | almost a marker
            // begin solutions~x~// end solutions                   | 1 | almost a marker
            // BEGIN_SOLUTION~x~// END_SOLUTION                     | 1 | almost a marker
            // Start solution~x~// Stop solution                    | 1 | almost a marker
            // SOLUTION BEGIN~x~// SOLUTION END                     | 1 | almost a marker
            // BEGIN HIDDEN TEST~x~// END HIDDEN TEST               | 1 | almost a marker
            // begin hiden tests~x~// end hiden tests               | 1 | almost a marker
            int x = 1; // begin solution~x~int y; // end solution   | 1 | almost a marker
            /* BEGIN SOLUTION */ 42 /* END SOLUTION */              | 1 | almost a marker
            // BEGIN SOLUTION~x~} // END SOLUTION                   | 3 | almost a marker
            int x = 42; // SOLUTION                                 | 1 | almost a marker
            """)
    void anythingElseIsRefusedAtItsLine(String source, int line, String cause) {
        assertThatThrownBy(() -> code(source))
                .hasMessageStartingWith("m.ipynb: cell 1, line " + line + ": ")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "## Solution",
                "The solution",
                "Your solution:",
                "Begin your solution with a loop.",
                "End solutions with a test, and begin them with one."
            })
    void proseIsNoMarker(String text) throws IOException {
        assertThat(master(Ipynb.markdownCell(text)).cells().get(0).regions()).isEmpty();
        assertThat(code("// " + text).cells().get(0).regions()).isEmpty();
    }
}
