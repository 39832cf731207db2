package litmus.internal.grade;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which text comes from whom, without running any. */
class MasterTestsTest {
    @TempDir
    Path folder;

    private Path notebook(String... cells) throws IOException {
        return Files.writeString(
                folder.resolve("n.ipynb"),
                Ipynb.print(Ipynb.of(Stream.of(cells).map(Ipynb::codeCell).toList())));
    }

    private MasterTests masterTests(String... cells) throws IOException {
        return MasterTests.withHidden(Master.read(notebook(cells)));
    }

    private static List<String> texts(List<GradingStep> steps) {
        return steps.stream()
                .map(step -> step.cell().text().replaceAll("\\s+", " "))
                .toList();
    }

    @Test
    void inAMasterWithoutMarkersAllPlainCodeIsTheStudents() throws IOException {
        MasterTests masterTests =
                masterTests("int twice(int n) { return 2 * n; }\nTEST_CASE(\"t\") { CHECK(twice(1) == 2); }");
        assertThat(texts(masterTests.steps())).containsExactly("TEST_CASE(\"t\") { CHECK(twice(1) == 2); }");
        assertThat(masterTests.reservedNames().reserved()).doesNotContain("twice");
    }

    @Test
    void givenCodeIsTheMastersUnlessTheSolutionSharesIt() throws IOException {
        MasterTests masterTests = masterTests(
                "%maven a:b:1\nimport java.text.*;",
                "int calls = 0; int expected = 2; int unused = 3; boolean isRight(int n) { return n == expected; }",
                "int twice(int n) { return 0; }",
                "// BEGIN SOLUTION\nint twice(int n) { calls++; return 2 * n; }\n// END SOLUTION",
                "%%test \"t\" [a]\nCHECK(isRight(twice(1)) && calls > 0);",
                "%tests");
        assertThat(masterTests.dependencies()).extracting(Cell::text).containsExactly("%maven a:b:1");
        assertThat(masterTests.imports()).containsExactly("java.text.*");
        assertThat(texts(masterTests.steps()))
                .containsExactly(
                        "int calls = 0;",
                        "int expected = 2;",
                        "boolean isRight(int n) { return n == expected; }",
                        "%%test \"t\" [a] CHECK(isRight(twice(1)) && calls > 0);");
        assertThat(masterTests.steps().get(0).standsInFor()).containsExactly("calls");
        assertThat(masterTests.reservedNames().helpers()).containsExactlyInAnyOrder("expected", "isRight");
    }

    @Test
    void aSolutionInATestCellIsTakenFromTheStudentsTestCell() throws IOException {
        MasterTests masterTests = masterTests(
                "%%test\n// BEGIN SOLUTION\nint one() { return 1; }\n// END SOLUTION\nTEST_CASE(\"t\") { CHECK(one() == 1); }");
        assertThat(texts(masterTests.steps())).containsExactly("%%test TEST_CASE(\"t\") { CHECK(one() == 1); }");
        Notebook student = Notebook.read(notebook("%%test\nint one() { return 2; }\nTEST_CASE(\"t\") { }"));
        assertThat(texts(SubmissionCode.of(student.cells(), NotebookCell::source, masterTests.reservedNames())
                        .steps()))
                .containsExactly("int one() { return 2; }");
    }

    @Test
    void plainCodeGetsItsOwnCopyOfTheHelpersThatItUses() throws IOException {
        String helpers = "%%test\nint n = 2; int m = 3; record Point() {}\nTEST_CASE(\"t\") { CHECK(twice(n) == 4); }";
        MasterTests masterTests =
                masterTests("// BEGIN SOLUTION\nint twice(int k) { return 2 * k; }\n// END SOLUTION", helpers);
        Notebook student =
                Notebook.read(notebook(helpers + "\nint twice(int k) { return 4; }", "twice(n) + \"\" + new Point()"));
        assertThat(texts(SubmissionCode.of(student.cells(), NotebookCell::source, masterTests.reservedNames())
                        .steps()))
                .containsExactly(
                        "int nʹ = 2;",
                        "record Pointʹ() {} int twice(int k) { return 4; }",
                        "twice(nʹ) + \"\" + new Pointʹ()");
    }

    @Test
    void aHelperIsSharedOnlyIfTheSolutionNeedsTheSameOne() throws IOException {
        MasterTests masterTests = masterTests(
                "// BEGIN SOLUTION\nObject start = origin();\nint size() { return LIMIT; }\n// END SOLUTION", """
                %%test
                record Point() {} Point origin() { return new Point(); } int LIMIT = 3; class Oracle {} int expected = 3;
                TEST_CASE("t") { CHECK(start.equals(origin()) && size() == expected); new Oracle(); }""");
        assertThat(masterTests.reservedNames().sharedNames()).containsExactlyInAnyOrder("Point", "LIMIT");
    }

    @Test
    void aLocalNameDoesNotMakeAHelperRunTwice() throws IOException {
        String helpers = "%%test\nint a = next(), b = next(); int c = next(); int d = next(); int used = 1;";
        MasterTests masterTests = masterTests("// BEGIN SOLUTION\nint next() { return 1; }\n// END SOLUTION", helpers);
        String own =
                "int next() { String a; int[] b; for (var c : b) {} List<Long> d = null; return count++ > used ? 1 : 0; }";

        assertThat(texts(SubmissionCode.of(
                                Notebook.read(notebook(own, helpers)).cells(),
                                NotebookCell::source,
                                masterTests.reservedNames())
                        .steps()))
                .hasSize(2)
                .endsWith("int usedʹ = 1;");
    }

    @Test
    void onlyTheStudentsTopLevelNameIsRenamed() throws IOException {
        ReservedNames reservedNames = masterTests("TEST_CASE(\"t\") { CHECK_THAT(List.of(1), contains(1)); }")
                .reservedNames();
        Notebook student = Notebook.read(notebook("""
                boolean contains(List<?> all) { return all.contains("contains") || contains(null); }
                class Bag { boolean contains(int n) { return contains(n - 1); } }
                class Box { Predicate<String> test = List.of()::contains; boolean any = contains(null); }"""));
        assertThat(SubmissionCode.of(student.cells(), NotebookCell::source, reservedNames)
                        .steps()
                        .get(0)
                        .cell()
                        .text())
                .isEqualTo("""
                boolean containsʹ(List<?> all) { return all.contains("contains") || containsʹ(null); }
                class Bag { boolean contains(int n) { return contains(n - 1); } }
                class Box { Predicate<String> test = List.of()::contains; boolean any = containsʹ(null); }""");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "class A { int size; } class B extends A {} class C extends B { int get() { return size; } }",
                "class Pile extends ArrayList<String> { int last() { return size() - 1; } }",
                "int local() { record Box(int size) {} return new Box(1).size(); }",
                "Object any = new Object() { int size; int get() { return this.size + size; } };",
                "Object any = List.of(new HashSet<String>() { @Override public boolean contains(Object o) { return true; } });",
                "class Bag { int contains; boolean has() { return containsʹ(contains); } }",
                "class Bag { int size() { return sizeʹ; } }",
                "Object any = new ArrayList<String>(sizeʹ) { int size; };"
            })
    void aMemberKeepsItsNameHoweverItsClassCameByIt(String renamed) throws IOException {
        ReservedNames reservedNames = masterTests(
                        "%%test\nint size = 1;\nTEST_CASE(\"t\") { CHECK_THAT(List.of(1), contains(size)); }")
                .reservedNames();
        Notebook student = Notebook.read(
                notebook("int size = 2;", "boolean contains(int n) { return true; }", renamed.replace("ʹ", "")));

        assertThat(texts(SubmissionCode.of(student.cells(), NotebookCell::source, reservedNames)
                        .steps()))
                .extracting(text -> text.replace(" ", ""))
                .containsExactly("intsizeʹ=2;", "booleancontainsʹ(intn){returntrue;}", renamed.replace(" ", ""));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"CHECK(one() == 1);", "assert one() == 1;", "for (int n : all) { assertEquals(n, one()); }"})
    void aHiddenCheckThatNoPointsHangOnIsRefused(String check) {
        assertThatThrownBy(() -> masterTests("%%test\nTEST_CASE(\"t\") {}\n" + hidden(check)))
                .hasMessageContaining("cell 1, line 4: this hidden check is in no test");
    }

    @Test
    void aHiddenCheckThatATestRunsIsNot() throws IOException {
        assertThat(masterTests(
                                "%%test \"t\"\n" + hidden("CHECK(one() == 1);"),
                                hidden("later.add(() -> { CHECK(one() == 1); });"))
                        .steps())
                .hasSize(2);
    }

    private static String hidden(String code) {
        return "// BEGIN HIDDEN TESTS\n" + code + "\n// END HIDDEN TESTS";
    }
}
