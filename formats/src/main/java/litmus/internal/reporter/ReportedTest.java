package litmus.internal.reporter;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import litmus.internal.report.FailureText;
import litmus.internal.report.Palette;
import litmus.internal.report.ResultText;
import litmus.report.FileResults;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Summary;
import litmus.result.TestResult;

/** A result with the file that it came from, and the facts about it that several formats state. */
public record ReportedTest(String file, TestResult result) {
    static List<ReportedTest> all(List<FileResults> files) {
        return files.stream().flatMap(file -> of(file).stream()).toList();
    }

    public static List<ReportedTest> of(FileResults file) {
        return file.results().stream()
                .map(result -> new ReportedTest(file.file(), result))
                .toList();
    }

    static Summary summary(List<ReportedTest> tests) {
        return Summary.of(tests.stream().map(ReportedTest::result).toList());
    }

    /** Never empty for a red test: one that waits or is stale has its reason as a failure. */
    public List<Failure> failures() {
        return result.status().isRed() && result.failures().isEmpty()
                ? List.of(Failure.of(
                        result.status().word(), result.reason(), result.test().location()))
                : result.failures();
    }

    /** One line on why a red test is red. */
    String message() {
        return FailureText.inBrief(failures().get(0));
    }

    /** The reason, the failures with their places, and the hints. */
    String details() {
        return String.join("\n", ResultText.details(result, Location.UNKNOWN, Palette.PLAIN));
    }

    /** The path of the file that holds a place: this one, unless the place is in a file that it loaded. */
    public String fileOf(Location location) {
        String name = location.file();
        return name.isEmpty() || file.endsWith("/" + name) ? file : name;
    }

    /** As a decimal in any locale, never with an exponent. */
    static BigDecimal seconds(double seconds) {
        return BigDecimal.valueOf(seconds).setScale(3, RoundingMode.HALF_UP);
    }
}
