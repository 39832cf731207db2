package litmus.internal.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import litmus.internal.compile.StateUse;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StaticStateTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            static final String[] NONE = {};                                                             | false
            static final Object LOCK = new Object();                                                     | false
            static final Runnable IDLE = () -> {};                                                       | false
            static final A ONE = new A(); private transient Object lock = new Object(); final int n = 1; | false
            private static int limit = 3;                                                                | false
            private static int count; class B { void add() { count++; } }                                | true
            static final A ONE = new A(); private final int[] n = {0}; Object t() { return String.format("%d%d", n[0], 2); } | false
            static int count;                                                                            | true
            static final int[] COUNTS = {0};                                                             | true
            static final Object ITEMS = new java.util.ArrayList<>();                                     | true
            static final Object EITHER = Math.random() < 1 ? new StringBuilder() : new Object();         | true
            static final A ONE = new A(); private int n; void add() { n++; }                             | true
            static final A ONE = new A(); private final int[] n = {0}; class B { void add() { n[0]++; } } | true
            """)
    void aFieldIsStateIfItOrWhatItLeadsToCanChange(String members, boolean isState) throws IOException {
        Files.writeString(folder.resolve("A.java"), "class A { " + members + " }");
        for (String release : List.of("8", "17")) {
            try (ProjectBuild build = new ProjectBuild(folder)) {
                build.load(Map.of("A.java", folder.resolve("A.java")), List.of(), List.of("--release", release));
                ProjectGraph graph = build.update(resources -> false, file -> false)
                        .orElseThrow()
                        .after();
                assertThat(graph.error()).isEmpty();
                assertThat(graph.usageOf("file A.java").state().has(StateUse.Trait.STATIC_STATE))
                        .isEqualTo(isState);
            }
        }
    }
}
