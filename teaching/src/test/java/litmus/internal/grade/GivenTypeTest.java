package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.result.Location;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GivenTypeTest {
    private static final String GIVEN = "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b; } }";

    private static Part part(String cell) {
        return Splitter.split(new Source(cell, Location.inCell(1, 1)), name -> true)
                .get(0);
    }

    private static boolean isKept(String version) {
        return GivenType.isKept(part(GIVEN), part(version), Set.of("Side", "sum", "flip"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "enum Side {\n  LEFT, /* first */ RIGHT;\n  int a,b;\n  int sum() { return a+b; }\n}",
                "enum Side { LEFT, RIGHT; int sum() { return a + b; } int a, b; }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b; } int own() { return 1; } }"
            })
    void layoutOrderAndMembersThatNoTestNamesMayDiffer(String version) {
        assertThat(isKept(version)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "enum Side { LEFT, RIGHT, UP; int a, b; int sum() { return a + b; } }",
                "enum Side { RIGHT, LEFT; int a, b; int sum() { return a + b; } }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return 0; } }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b } }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b; } void flip() {} }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b; } { a = 1; } }",
                "enum Side { LEFT, RIGHT; int a, b; int sum() { return a + b; } public String toString() { return null; } }",
                "enum Side implements Cloneable { LEFT, RIGHT; int a, b; int sum() { return a + b; } }",
                "enum Side;"
            })
    void anyOtherChangeCouldSwayATest(String version) {
        assertThat(isKept(version)).isFalse();
    }

    @Test
    void aChangedTypeKeepsWhatNoTestCanNotice() {
        Part restored = GivenType.restored(
                part("record Box(int size) { int twice() { return 2 * size; } }"), part("""
                        record Box(long size) implements Comparable<Box> {
                            public boolean equals(Object other) { return true; }
                            int twice() { return 0; }
                            public int compareTo(Box other) { return 0; }
                            boolean isBig() { return size > 9; }
                        }"""), Set.of("Box"));

        assertThat(restored.text()).isEqualTo("""
                record Box(int size) implements Comparable<Box>{ int twice() { return 2 * size; };


                public int compareTo(Box other) { return 0; }
                boolean isBig() { return size > 9; } }""");
    }
}
