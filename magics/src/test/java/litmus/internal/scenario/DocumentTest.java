package litmus.internal.scenario;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.tools.ToolProvider;
import litmus.internal.session.Page;
import litmus.internal.workerclient.CoverageAgent;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.util.ClearSystemProperty;

/** A session follows the cells of a live notebook, and says which verdicts are old. */
@ClearSystemProperty(key = CoverageAgent.PROPERTY)
class DocumentTest {
    private static final String RIGHT = "int twice(int n) { return 2 * n; }";
    private static final String WRONG = "int twice(int n) { return 3 * n; }";
    private static final String TWO = "TEST_CASE(\"two\") { CHECK(twice(1) == 2); }";
    private static final String ZERO = "TEST_CASE(\"zero\") { CHECK(twice(0) == 0); }";
    private static final String ALONE = "TEST_CASE(\"alone\") { CHECK(1 + 1 == 2); }";
    private static final String EMPTY = "TEST_CASE(\"empty\") { CHECK(list.isEmpty()); }";

    private final PageDriver page = new PageDriver();

    @AfterEach
    void close() {
        page.close();
    }

    private void usual() {
        page.with("code", RIGHT, "two", TWO, "zero", ZERO, "all", "%tests");
    }

    @Test
    void everyTableFollowsItsTestsAndReadsAsAtFirstWhenTheyAreMended() {
        usual();
        Page.TableContent first =
                page.page().cells().get("all").table().orElseThrow().content();
        page.with("wrong", WRONG);
        assertThat(page.rows("two")).containsExactly("FAIL two");
        assertThat(page.rows("all")).containsExactly("FAIL two", "PASS zero");
        page.with("right", RIGHT);
        assertThat(page.rows("wrong")).containsExactly("PASS two", "PASS zero");
        assertThat(page.page().cells().get("all").table().orElseThrow().content())
                .isEqualTo(first);
        page.insert(1, "alone", ALONE);
        assertThat(page.page().cells().get("all").table().orElseThrow().remark())
                .startsWith("A test above has not been run");
        page.run("alone");
        assertThat(page.rows("all")).containsExactly("PASS alone", "PASS two", "PASS zero");
    }

    @Test
    void thePointsBarFollowsItsTable() {
        page.with(
                "code",
                RIGHT,
                "two",
                TWO.replace("\"two\"", "\"two\", \"[!points=3]\""),
                "zero",
                ZERO,
                "all",
                "%tests");
        page.editAndRun("code", WRONG);
        assertThat(page.page()
                        .cells()
                        .get("all")
                        .table()
                        .orElseThrow()
                        .content()
                        .headings()
                        .get(0)
                        .get("text/plain"))
                .endsWith("1 of 4 points");
    }

    @Test
    void anEditDimsOnlyTheVerdictsThatRestOnIt() {
        page.with("code", RIGHT, "two", TWO, "alone", ALONE, "all", "%tests");
        page.edit("code", WRONG);
        assertThat(page.rows("all")).containsExactly("PASS two old: cell 1 has been edited since it ran", "PASS alone");
        assertThat(page.page().old()).isEqualTo(1);
        page.edit("code", RIGHT);
        page.edit("alone", ALONE.replace("1 + 1", "twice(1"));
        assertThat(page.rows("all")).containsExactly("PASS two", "PASS alone old: cell 3 has been edited since it ran");
    }

    @Test
    void theTestsAreTheNotebooksInItsOrder() {
        usual();
        page.move("zero", 1);
        assertThat(page.run("all").verdicts()).containsExactly("PASS zero", "PASS two");
        page.insert(1, "zero", page.delete("zero").text());
        assertThat(page.run("all").verdicts()).as("deleted and undone").containsExactly("PASS zero", "PASS two");
        page.delete("zero");
        page.delete("two");
        page.insert(1, "merged", ZERO + "\n" + TWO);
        assertThat(page.run("all").verdicts()).containsExactly("STALE zero", "STALE two");
        assertThat(page.refresh()).containsExactly("merged");
        assertThat(page.rows("all")).containsExactly("PASS zero", "PASS two");
        page.edit("merged", TWO);
        page.insert(1, "half", ZERO);
        page.run("half");
        assertThat(page.run("all").verdicts()).as("split").containsExactly("PASS zero", "PASS two");
        page.edit("half", " ");
        assertThat(page.run("all").verdicts()).as("emptied").containsExactly("PASS two");
    }

    @Test
    void aDeletionIsNotBlamedOnTheNextCellAndCanBeUndone() {
        usual();
        page.insert(0, "code", page.delete("code").text());
        page.with("other", "1 + 1");
        assertThat(page.rows("two")).containsExactly("PASS two");
        page.delete("code");
        assertThat(page.rows("two")).containsExactly("PASS two old: cell 1 is no longer in the notebook");
        assertThat(page.run("other").value()).isEqualTo("2");
        assertThat(page.rows("two")).singleElement().asString().startsWith("STALE two");
        page.insert(0, "code", RIGHT);
        assertThat(page.refresh()).containsExactly("code");
        assertThat(page.rows("all")).containsExactly("PASS two", "PASS zero");
    }

    @Test
    void stateIsBuiltInTheNotebooksOrder() {
        page.with("list", "var list = new ArrayList<Integer>();", "empty", EMPTY, "add", "list.add(1);");
        page.move("add", 1);
        assertThat(page.rows("empty")).containsExactly("PASS empty old: cells have changed places since it ran");
        assertThat(page.refresh()).isEmpty();
        assertThat(page.rows("empty")).containsExactly("FAIL empty");
        page.insert(2, "clear", "list.clear();");
        assertThat(page.rows("empty")).containsExactly("FAIL empty old: the cell “list.clear();” has not been run");
        assertThat(page.run("clear").verdicts()).containsExactly("PASS empty FIXED");
    }

    @Test
    void codeThatRanOnlyThanksToACellBelowItIsInDoubt() {
        page.with(
                "import",
                "import java.nio.CharBuffer;",
                "code",
                RIGHT,
                "four",
                "int four = twice(CharBuffer.allocate(2).length());",
                "t",
                "TEST_CASE(\"t\") { CHECK(four == 4); }");
        page.move("code", 2);
        assertThat(page.rows("t"))
                .containsExactly("PASS t old: cell 3 uses method twice(int), which no cell above it declares");
        page.move("code", 1);
        page.move("import", 2);
        assertThat(page.rows("t"))
                .containsExactly("PASS t old: cell 3 needs the import of java.nio.CharBuffer, which stands below it");
    }

    @Test
    void anUnrunSubtypeOfASealedTypeCastsDoubt() {
        page.with(
                "shape",
                "sealed interface Shape {} record Circle() implements Shape {}",
                "code",
                "int corners(Shape shape) { return Shape.class.getPermittedSubclasses().length; }",
                "t",
                "TEST_CASE(\"t\") { CHECK(corners(new Circle()) == 1); }");
        page.insert(1, "new", "record Frame(Shape inside) {}");
        assertThat(page.rows("t")).containsExactly("PASS t");

        page.edit("new", "record Square() implements Shape {}");
        assertThat(page.rows("t")).singleElement().asString().startsWith("PASS t old: the cell “record Square");
        assertThat(page.refresh()).containsExactly("new");
        assertThat(page.rows("t")).containsExactly("FAIL t");
    }

    @Test
    void codeThatRanOnlyThanksToALibraryAddedBelowItIsInDoubt(@TempDir Path classes) throws IOException {
        Path source = Files.createDirectories(classes.resolve("lib")).resolve("One.java");
        Files.writeString(source, "package lib; public class One { public static int get() { return 1; } }");
        ToolProvider.getSystemJavaCompiler().run(null, null, null, source.toString());
        page.with(
                "path",
                "%classpath \"" + classes + "\"",
                "import",
                "import lib.One;",
                "method",
                "int one() { return lib.One.get(); }",
                "value",
                "int value = lib.One.get();",
                "t",
                """
        TEST_CASE("method") { CHECK(one() == 1); }
        TEST_CASE("value") { CHECK(value == 1); }
        TEST_CASE("waits") { CHECK(lib.One.get() == 1); }""",
                "u",
                "TEST_CASE(\"import\") { CHECK(One.get() == 1); }");

        page.move("path", 1);
        assertThat(page.rows("u"))
                .containsExactly(
                        "PASS import old: cell 6 needs the import of lib.One, which stands above the cell that adds its library");
        page.move("path", 5);
        assertThat(page.rows("t"))
                .containsExactly(
                        "PASS method old: cell 3 needs lib.One, which only a cell below it adds to the class path",
                        "PASS value old: cell 4 needs lib.One, which only a cell below it adds to the class path",
                        "PASS waits");
        page.move("path", 0);
        assertThat(page.rows("t")).containsExactly("PASS method", "PASS value", "PASS waits");

        page.delete("import");
        page.delete("u");
        page.delete("t");
        String magic = "%classpath \"" + classes + "\"\n";
        String test = "\nTEST_CASE(\"own\") { CHECK(true); }";
        for (String user : List.of("lib.One.get();\n", "import lib.One;\n", "int two() { return lib.One.get(); }\n")) {
            page.editAndRun("path", magic + user + test);
            assertThat(page.rows("path")).containsExactly("PASS own");
            page.editAndRun("path", user + magic + test);
            assertThat(page.rows("path"))
                    .singleElement()
                    .asString()
                    .as(user)
                    .endsWith("which only a later line adds to the class path");
        }
    }

    @Test
    void soIsCodeThatRanOnlyThanksToALaterLineOfItsCell() {
        String test = "\nTEST_CASE(\"t\") { CHECK(true); }";
        page.with("a", "");
        Map.of(
                        "int one() { return 1; }\n", "one();\n",
                        "int n;\n", "n = 1;\n",
                        "import java.nio.CharBuffer;\n", "CharBuffer.allocate(1);\n")
                .forEach((supplier, user) -> {
                    page.editAndRun("a", supplier + user + test).ok();
                    assertThat(page.rows("a")).containsExactly("PASS t");
                    page.editAndRun("a", user + supplier + test);
                    assertThat(page.rows("a")).singleElement().asString().startsWith("PASS t old: ");
                });
    }

    @Test
    void soIsCodeAboveTheMagicThatLoadsItsClasses(@TempDir Path folder) throws IOException {
        Path source =
                Files.writeString(folder.resolve("One.java"), "package lib; public class One { public static int n; }");
        page.with("load", "%load \"" + source + "\"", "t", "int n = lib.One.n;\nTEST_CASE(\"t\") { CHECK(n == 0); }");
        assertThat(page.rows("t")).containsExactly("PASS t");
        page.move("load", 1);
        assertThat(page.rows("t")).singleElement().asString().contains("old: cell 2 needs lib.One");
    }

    @Test
    void aReportHasNoVerdictThatThePageShowsAsOld() {
        page.with("code", RIGHT, "two", TWO, "zero", ZERO);
        page.edit("two", TWO.replace("== 2", "== 3"));
        page.insert(3, "report", ALONE + "\n%tests --reporter tap");

        assertThat(page.run("report").output())
                .contains("not ok 1 - two", "has been edited since it ran", "\nok 2 - zero", "\nok 3 - alone");
    }

    @Test
    void theLastOfTwoDeclarationsIsTheOneThatCounts() {
        page.with("wrong", WRONG, "two", TWO);
        page.insert(2, "right", RIGHT);
        assertThat(page.rows("two")).singleElement().asString().startsWith("FAIL two ahead: the cell “int twice");
        page.run("right");
        page.run("wrong");
        assertThat(page.rows("two"))
                .singleElement()
                .asString()
                .startsWith("FAIL two old: cell 3 declares method twice(int) again");
        assertThat(page.refresh()).containsExactly("right");
        assertThat(page.rows("two")).containsExactly("PASS two");
    }

    @Test
    void laterChaptersCastNoDoubtButADeletionInAClosedOneDoes() {
        page.with("code", RIGHT, "two", TWO);
        page.insert(2, "scope", "%scope");
        page.insert(3, "wrong", WRONG);
        assertThat(page.rows("two")).containsExactly("PASS two");
        page.run("scope");
        page.with("other", "1");
        page.delete("code");
        page.run("other");
        assertThat(page.rows("two")).singleElement().asString().startsWith("STALE two");
    }

    @Test
    void aRefreshInANewSessionRunsWhatTheTestsNeedAndNothingElse() {
        List<String> texts = List.of(
                "var list = new ArrayList<Integer>();",
                "int unrelated = 1;",
                "%%bash\nexit 1",
                RIGHT,
                "list.add(twice(1));",
                "%%test \"empty\"\nCHECK(list.isEmpty());");
        texts.forEach(text -> page.insert(page.cells.size(), "c" + page.cells.size(), text));
        assertThat(page.page().old()).isEqualTo(1);
        assertThat(page.refresh()).containsExactly("c0", "c3", "c4", "c5");
        assertThat(page.rows("c5")).containsExactly("FAIL empty");
    }

    @Test
    void aResetLeavesOldTablesAndARefreshNeverRepeatsIt() {
        usual();
        page.with("reset", "%reset", "alone", ALONE);
        assertThat(page.rows("all")).containsExactly("STALE two", "STALE zero");
        assertThat(page.refresh()).isEmpty();
        assertThat(page.rows("alone")).containsExactly("PASS alone");
    }

    @Test
    void aTestOnANumberedResultIsOldOnceTheCellsWouldHaveOtherNumbers() {
        page.with("first", "6 * 7", "second", "1 + 1", "t", "TEST_CASE(\"t\") { CHECK($1 == 42); }");
        assertThat(page.rows("t")).containsExactly("PASS t");
        page.insert(0, "new", "0");
        assertThat(page.rows("t")).containsExactly("PASS t old: the cell “0” has not been run");
        page.delete("new");
        page.move("second", 0);
        assertThat(page.rows("t")).singleElement().asString().contains("old");
        page.refresh();
        assertThat(page.rows("t")).singleElement().asString().startsWith("STALE t");
    }

    @Test
    void aVerdictThatRestsOnASkippedCellIsOld() {
        page.with("code", RIGHT, "two", TWO, "alone", ALONE, "all", "%tests");
        page.markSkipped("code");
        assertThat(page.rows("all"))
                .containsExactly(
                        "PASS two old: cell 1 is marked to be skipped, so a fresh run leaves it out", "PASS alone");
    }

    @Test
    void codeFromAConsoleIsNotTheNotebooks() {
        usual();
        page.driver.run(WRONG);
        assertThat(page.rows("two"))
                .containsExactly("FAIL two old: it rests on code that was run from outside the notebook");
    }

    @Test
    void eachCheckThatRanHasAMarkOnItsLine() {
        page.with("code", RIGHT, "t", """
        TEST_CASE("t") {
            CHECK(twice(0) == 0);
            if (twice(0) > 0) CHECK(false);
            for (int n : List.of(0, 1)) CHECK(twice(n) == 0);
            CHECK(twice(0) == 0);
        }""");
        assertThat(page.page().cells().get("t").marks())
                .containsExactly(
                        new Page.Mark(2, true, false), new Page.Mark(4, false, false), new Page.Mark(5, true, false));
        page.edit("code", WRONG);
        assertThat(page.page().cells().get("t").marks()).hasSize(3).allMatch(Page.Mark::isOld);
        page.edit("t", "\n" + TWO);
        assertThat(page.page().cells().get("t").marks()).isEmpty();
    }
}
