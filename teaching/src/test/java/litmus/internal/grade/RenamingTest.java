package litmus.internal.grade;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.result.Location;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RenamingTest {
    /** Each is a student's cell as it should come out. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "class Mathʹ { @Deprecated <T> Mathʹ(T t) {} static Mathʹ one = new Mathʹ(1); }",
                "record Mathʹ(int n) { Mathʹ { } } Object pi = java.lang.Math.PI;",
                "enum Mathʹ { @Deprecated A, B { }; Mathʹ() {} }",
                "List<long[]> other, sizeʹ = null; IntUnaryOperator f = sizeʹ -> sizeʹ + 1;",
                "int sizeʹ; record Box(int size) { Box { size++; } }",
                "int sizeʹ; enum Kind { A { int size; int get() { return size; } }; int get() { return sizeʹ; } }",
                "int sizeʹ; void f() { WITH_INPUT(\"size\") { CHECK_NOTHROW({ sizeʹ++; }); } }",
                "int sizeʹ; int broken() { int n = ; return sizeʹ; }"
            })
    void marksEachDeclarationAndUseOfAReservedName(String renamed) {
        List<Part> parts = Splitter.split(new Source(renamed.replace("ʹ", ""), Location.inCell(1, 1)), name -> true);
        Renaming renaming = new Renaming(parts, Set.of("Math", "size"));

        assertThat(parts.stream().map(renaming::apply).collect(joining(" "))).isEqualTo(renamed);
    }
}
