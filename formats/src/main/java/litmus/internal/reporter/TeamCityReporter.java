package litmus.internal.reporter;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import litmus.internal.report.Visible;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Status;
import litmus.result.TestResult;

/** TeamCity's service messages, with a suite per file. */
final class TeamCityReporter implements Reporter {
    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        for (FileResults file : files) {
            String suite = file.file().isEmpty() ? "session" : file.file();
            send(out, "testSuiteStarted", suite);
            UniqueNames names = new UniqueNames();
            for (ReportedTest test : ReportedTest.of(file)) {
                writeTest(test, names.of(test.result().name()), out);
            }
            send(out, "testSuiteFinished", suite);
        }
    }

    private static void writeTest(ReportedTest test, String name, Appendable out) throws IOException {
        TestResult result = test.result();
        send(out, "testStarted", name);
        if (!result.output().isEmpty()) {
            send(out, "testStdOut", name, "out", result.output());
        }
        if (result.status().isRed()) {
            send(out, "testFailed", name, "message", test.message(), "details", test.details());
        } else if (result.status() == Status.SKIPPED) {
            send(out, "testIgnored", name, "message", result.reason());
        }
        send(out, "testFinished", name, "duration", Long.toString(Math.round(result.seconds() * 1000)));
    }

    /** The attributes are names and values in turn. */
    private static void send(Appendable out, String message, String name, String... attributes) throws IOException {
        out.append("##teamcity[" + message + " name='" + escape(name) + "'");
        for (int index = 0; index < attributes.length; index += 2) {
            out.append(" " + attributes[index] + "='" + escape(attributes[index + 1]) + "'");
        }
        out.append("]\n");
    }

    private static String escape(String text) {
        return Visible.lines(text).stream()
                .map(line -> line.replaceAll("[|'\\[\\]]", "|$0"))
                .collect(joining("|n"));
    }
}
