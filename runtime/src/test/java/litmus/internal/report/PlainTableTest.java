package litmus.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Operand;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;

class PlainTableTest {
    private static final TestInfo LEAP = new TestInfo("leap years", Tags.NONE, Location.inCell(2, 2));

    private static String table(Failure failure) {
        return PlainTable.of(
                Row.unmarked(List.of(TestResult.notRun(LEAP, Status.PASSED, "").plus(failure))));
    }

    @Test
    void drawsEachValueUnderItsOperator() {
        Failure failure = Failure.of("CHECK", "got true != false", Location.inCell(2, 7))
                .withSource(
                        "CHECK(isLeap(year) == (year == 2000))",
                        List.of(
                                new Operand("year", 13, "1900"),
                                new Operand("isLeap(year)", 6, "true"),
                                new Operand("year", 23, "1900"),
                                new Operand("year == 2000", 28, "false"),
                                new Operand("isLeap(year) == (year == 2000)", 19, "false")))
                .within(List.of("centuries"), List.of("year := 1900"));
        assertThat(table(failure)).isEqualTo("""
                FAIL leap years
                    in centuries, at line 7
                    CHECK(isLeap(year) == (year == 2000))
                          |      |     |   |    |
                          true   1900  |   1900 false
                                       false
                    got true != false
                    with year := 1900
                0 passed, 1 failed""");
    }

    @Test
    void listsValuesThatCannotBeDrawnAndNamesAnotherCell() {
        Failure failure = Failure.of("CHECK", "", Location.inCell(1, 3))
                .withSource("CHECK(grid\n    .isEmpty())", List.of(new Operand("grid", 6, "x.\n.o")));
        assertThat(table(failure)).isEqualTo("""
                FAIL leap years
                    at cell 1, line 3
                    CHECK(grid
                        .isEmpty())
                      grid = x.
                      .o
                0 passed, 1 failed""");
    }

    @Test
    void noValueOfADiagramIsOverwritten() {
        Random random = new Random(7);
        for (int round = 0; round < 500; round++) {
            List<Operand> operands = random.ints(0, 40)
                    .distinct()
                    .limit(1 + random.nextInt(12))
                    .mapToObj(anchor -> new Operand("x", anchor, "<" + anchor + "_".repeat(random.nextInt(9)) + ">"))
                    .toList();
            List<String> rows = ValueDiagram.of(
                            Failure.of("CHECK", "", Location.UNKNOWN).withSource("x".repeat(40), operands))
                    .orElseThrow();
            for (Operand operand : operands) {
                assertThat(rows.stream()
                                .dropWhile(row -> row.startsWith("|", operand.anchor()))
                                .findFirst()
                                .orElseThrow())
                        .matches(row -> row.startsWith(operand.value(), operand.anchor()));
            }
        }
    }

    @Test
    void aTestCannotImitateARowOrTheSummary() {
        TestInfo sly = new TestInfo("a\nPASS b\033[2K", Tags.NONE, Location.UNKNOWN);
        TestResult result = new TestResult(
                sly,
                Status.FAILED,
                "",
                List.of(),
                List.of(),
                Checks.NONE,
                List.of("try\nPASS"),
                "9 passed, 0 failed\n",
                0);
        assertThat(PlainTable.of(List.of(new Row(result, Row.Change.BROKEN)))).isEqualTo("""
                FAIL a\\nPASS b\\u001b[2K (broken)
                    HINT: try
                    PASS
                    output:
                    | 9 passed, 0 failed
                0 passed, 1 failed""");
    }

    @Test
    void colourAddsNothingElse() {
        List<Row> rows = List.of(
                new Row(TestResult.notRun(LEAP, Status.PASSED, ""), Row.Change.FIXED),
                new Row(TestResult.notRun(LEAP, Status.SKIPPED, "later"), Row.Change.NONE));
        assertThat(PlainTable.of(rows, Palette.ANSI)).contains("\033[1;32mPASS");
        assertThat(Visible.withoutColour(PlainTable.of(rows, Palette.ANSI)))
                .isEqualTo("PASS leap years (fixed)\nSKIP leap years\n    later\n1 passed, 0 failed, 1 skipped");
    }
}
