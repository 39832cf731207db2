package litmus.internal.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import litmus.result.Location;
import org.junit.jupiter.api.Test;

class SyntaxTreeTest {
    private static Source source(String cell) {
        return new Source(cell, Location.inCell(1, 1));
    }

    private static SyntaxTree lastPartOf(String cell) {
        List<Part> parts = Splitter.split(source(cell), name -> true);
        return SyntaxTree.of(parts.get(parts.size() - 1));
    }

    private static List<String> texts(SyntaxTree syntax, Class<? extends Tree> type) {
        return syntax.all(type).stream().map(syntax::text).toList();
    }

    @Test
    void positionsAreThoseOfTheCell() {
        SyntaxTree syntax = lastPartOf("""
                %maven a:b:1
                class Stack { int size() { return 0; } }
                """);

        assertThat(syntax.roots()).singleElement().isInstanceOf(ClassTree.class);
        assertThat(syntax.start(syntax.roots().get(0))).isEqualTo(13);
        assertThat(texts(syntax, MethodTree.class)).containsExactly("int size() { return 0; }");
    }

    @Test
    void everyKindOfPartHasItsRoots() {
        assertThat(List.of(
                        "import java.util.*",
                        "package a.b;",
                        "static int f() { return 1; }",
                        "static var n = 1",
                        "for (;;) {}",
                        "f(1)",
                        "1 + 2",
                        "TEMPLATE_TEST_CASE(\"a\", \"\", int, long) { f(); }"))
                .allSatisfy(cell -> {
                    SyntaxTree syntax = lastPartOf(cell);
                    assertThat(syntax.roots()).hasSize(1);
                    assertThat(syntax.roots().get(0).getKind()).isNotEqualTo(Tree.Kind.ERRONEOUS);
                    assertThat(cell).contains(syntax.text(syntax.roots().get(0)));
                });
        assertThat(lastPartOf("int a = 1, b;").roots()).hasSize(2).hasOnlyElementsOfType(VariableTree.class);
        assertThat(lastPartOf("%jars lib").roots()).isEmpty();
    }

    @Test
    void blocksAreParsedAndChecksAreNotExpanded() {
        SyntaxTree syntax = lastPartOf("""
                TEST_CASE("pop") {
                    SECTION("empty") { CHECK_NOTHROW({ pop(); }); }
                }
                """);

        assertThat(texts(syntax, MethodInvocationTree.class))
                .containsExactly("SECTION(\"empty\")", "CHECK_NOTHROW({ pop(); })", "pop()");
    }

    @Test
    void codeWithErrorsStillHasATree() {
        SyntaxTree syntax = lastPartOf("class A { void f() { int n = ; SECTION(\"no block\"); } void g() {} }");

        assertThat(syntax.all(MethodTree.class))
                .map(each -> each.getName().toString())
                .containsExactly("f", "g");
    }

    @Test
    void aDeclarationHasItsNameHeaderAndMembers() {
        String cell = "@Tag({\"Pair\"}) record Pair(int a) /* { */ { @A(b = 1) static int b, c[]; }";
        SyntaxTree syntax = lastPartOf(cell);
        ClassTree type = syntax.type().orElseThrow();

        assertThat(syntax.nameStart(type)).isEqualTo(cell.indexOf("Pair("));
        assertThat(syntax.header(type).oneLine()).isEqualTo("@Tag({\"Pair\"}) record Pair(int a)");
        assertThat(syntax.bodyMembers(type))
                .map(syntax::nameStart)
                .containsExactly(cell.indexOf("b,"), cell.indexOf("c["));
    }

    @Test
    void theParserOutlivesCodeThatIsNestedTooDeeply() {
        assertThatThrownBy(() -> lastPartOf("int n = " + "(".repeat(100_000) + "1" + ")".repeat(100_000) + ";"))
                .isInstanceOf(StackOverflowError.class);
        assertThat(lastPartOf("int n;").roots()).hasSize(1);
    }

    @Test
    void aStretchIsParsedAsStatements() {
        Source cell = source("before(); a(); b( } after();");

        assertThat(texts(SyntaxTree.ofStatements(cell, 10, 13), IdentifierTree.class))
                .containsExactly("a");
        assertThat(texts(SyntaxTree.ofStatements(cell, 10, 19), IdentifierTree.class))
                .startsWith("a");
    }
}
