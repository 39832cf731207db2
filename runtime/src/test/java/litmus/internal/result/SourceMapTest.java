package litmus.internal.result;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import litmus.result.Location;
import org.junit.jupiter.api.Test;

class SourceMapTest {
    private static Location locate(String className, String file) {
        return SourceMap.locate(new StackTraceElement(className, "m", file, 7));
    }

    @Test
    void aWrapperAndTheClassesInItBelongToTheCellThatLastClaimedThem() {
        SourceMap.add(Map.of("REPL.$Cell$1", Location.inCell(3, 1), "REPL.$JShell$12B", Location.inFile("A.java", 1)));
        SourceMap.add(Map.of("REPL.$Cell$1", Location.inCell(9, 1)));

        assertThat(locate("REPL.$Cell$1", "cell 3")).isEqualTo(Location.inCell(9, 7));
        assertThat(locate("REPL.$Cell$1$2", "cell 3")).isEqualTo(Location.inCell(9, 7));
        assertThat(locate("REPL.$JShell$12B$Dog$1", "")).isEqualTo(Location.inFile("A.java", 7));
    }

    @Test
    void aFileIsAFileWhateverItsName() {
        assertThat(locate("app.Main", "cell 4")).isEqualTo(Location.inFile("cell 4", 7));
        assertThat(locate("REPL.$JShell$99", "$JShell$99.java")).isEqualTo(Location.inFile("jshell", 0));
    }
}
