package litmus.internal.reporter;

import java.util.List;
import litmus.internal.diff.LineDiff;
import litmus.report.FileResults;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Operand;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The results that every format is approved against. */
public final class Scenarios {
    public static final String AWKWARD =
            "\"q\" 'a' <b>&amp; # TODO | [x] 100% a,b:c $1$ \\ ]]> two\nlines \u0001\033 \uD800 😀";

    private Scenarios() {}

    public static List<FileResults> files() {
        return List.of(new FileResults("dates.ipynb", everyday()), new FileResults("docs/odd, name.md", awkward()));
    }

    public static List<TestResult> everyday() {
        Failure century = Failure.of("CHECK", "got true != false", Location.inCell(2, 7))
                .withSource(
                        "CHECK(isLeap(year) == (year == 2000))",
                        List.of(
                                new Operand("isLeap(year)", 6, "true"),
                                new Operand("year", 13, "1900"),
                                new Operand("year", 23, "1900"),
                                new Operand("year == 2000", 28, "false"),
                                new Operand("isLeap(year) == (year == 2000)", 19, "false")))
                .within(List.of("centuries"), List.of("year := 1900"));
        Failure months = Failure.of("REQUIRE", "", Location.inCell(3, 4))
                .withSource(
                        "REQUIRE(months()\n        .equals(expected))",
                        List.of(
                                new Operand("months()", 8, "[\"Jan\", \"Mar\"]"),
                                new Operand("expected", 33, "[\"Jan\", \"Feb\"]")))
                .withDiff(LineDiff.between(List.of("\"Jan\"", "\"Feb\""), List.of("\"Jan\"", "\"Mar\"")))
                .withNotes(List.of("The lists first differ at index 1."));
        Failure thrown = Failure.of("java.lang.ArithmeticException", "/ by zero", Location.inCell(1, 3))
                .withTrace(List.of("  at average (cell 1, line 3)", "  at cell 4, line 2"));
        List<SectionResult> sections = List.of(
                new SectionResult("ordinary", Location.inCell(2, 3), Status.PASSED, List.of()),
                new SectionResult("centuries", Location.inCell(2, 4), Status.FAILED, List.of()));
        return List.of(
                new TestResult(
                        test("leap years", "[calendar]", 2),
                        Status.FAILED,
                        "",
                        List.of(century),
                        sections,
                        new Checks(2, 1),
                        List.of("Not every fourth year is a leap year."),
                        "",
                        0.002),
                new TestResult(
                        test("odd_years_are_not", "", 2),
                        Status.PASSED,
                        "",
                        List.of(),
                        List.of(),
                        new Checks(1, 0),
                        List.of(),
                        "tried 2023\n",
                        0.0001),
                new TestResult(
                        test("month names", "", 3),
                        Status.FAILED,
                        "",
                        List.of(months),
                        List.of(),
                        new Checks(0, 3),
                        List.of(),
                        "loading\n",
                        1234.5),
                TestResult.error(test("average of nothing", "", 4), List.of(thrown)),
                TestResult.notRun(test("time zones", "[net]", 5), Status.SKIPPED, "no network"),
                TestResult.notRun(test("weekdays", "", 6), Status.WAITING, "needs weekday(int, int, int)"),
                TestResult.notRun(test("holidays", "", 7), Status.STALE, "easter has changed. Run cell 3 again."),
                new TestResult(
                        test("known bug", "[!mayfail]", 8),
                        Status.PASSED,
                        "",
                        List.of(Failure.of("FAIL_CHECK", "not yet", Location.inCell(8, 3))),
                        List.of(),
                        new Checks(0, 1),
                        List.of(),
                        "",
                        0));
    }

    public static List<TestResult> awkward() {
        Location place = new Location("odd, name.md", 1, 12);
        TestInfo test = new TestInfo(AWKWARD, Tags.parse("[<t>]"), place);
        Failure failure = Failure.of("FAIL", AWKWARD, place).within(List.of(AWKWARD), List.of(AWKWARD));
        List<SectionResult> sections = List.of(new SectionResult(AWKWARD, place, Status.FAILED, List.of()));
        String output = "ok 99\nBail out!\n##teamcity[testFailed]\n::error::no\n<script>alert(1)</script>\0\r\n";
        return List.of(
                new TestResult(
                        test,
                        Status.FAILED,
                        "",
                        List.of(failure),
                        sections,
                        new Checks(0, 1),
                        List.of(AWKWARD),
                        output,
                        0),
                TestResult.notRun(test, Status.SKIPPED, AWKWARD),
                TestResult.notRun(test, Status.PASSED, ""));
    }

    private static TestInfo test(String name, String tags, int cell) {
        return new TestInfo(name, Tags.parse(tags), Location.inCell(cell, 2));
    }
}
