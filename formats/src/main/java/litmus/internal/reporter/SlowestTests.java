package litmus.internal.reporter;

import java.util.Comparator;
import java.util.List;
import litmus.internal.report.Visible;
import litmus.report.FileResults;

/** The list that {@code --durations} asks for. */
public final class SlowestTests {
    private SlowestTests() {}

    /** A heading and a line for each test, slowest first. A count of 0 means all. Empty if no test took any time. */
    public static String of(List<FileResults> files, int count) {
        List<ReportedTest> slowest = ReportedTest.all(files).stream()
                .filter(test -> test.result().seconds() > 0)
                .sorted(Comparator.comparingDouble(test -> -test.result().seconds()))
                .limit(count == 0 ? Long.MAX_VALUE : count)
                .toList();
        if (slowest.isEmpty()) {
            return "";
        }
        StringBuilder text = new StringBuilder(
                slowest.size() == 1 ? "The slowest test:\n" : "The " + slowest.size() + " slowest tests:\n");
        int width = time(slowest.get(0)).length() + 2;
        for (ReportedTest test : slowest) {
            String time = time(test);
            text.append(" ".repeat(width - time.length()))
                    .append(time)
                    .append("  ")
                    .append(Visible.line(
                            test.result().name() + (test.file().isEmpty() ? "" : " (" + test.file() + ")")))
                    .append('\n');
        }
        return text.toString();
    }

    private static String time(ReportedTest test) {
        return ReportedTest.seconds(test.result().seconds()) + " s";
    }
}
