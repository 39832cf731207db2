package litmus.internal.reporter;

import java.io.IOException;
import java.util.List;
import javax.xml.stream.XMLStreamException;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Checks;
import litmus.result.Status;
import litmus.result.Summary;

/** Version 3 of Catch2's XML, which its editor integrations read. */
final class Catch2Reporter implements Reporter {
    private String seed = "0";

    @Override
    public boolean configure(String key, String value) {
        seed = key.equals("seed") ? value : seed;
        return key.equals("seed");
    }

    @Override
    public void report(List<FileResults> files, Appendable out) throws IOException {
        List<ReportedTest> tests = ReportedTest.all(files);
        out.append(XmlWriter.document(xml -> {
            xml.open(
                    "Catch2TestRun",
                    "name",
                    "litmus",
                    "rng-seed",
                    seed,
                    "xml-format-version",
                    3,
                    "catch2-version",
                    "3.0.0.litmus");
            for (ReportedTest test : tests) {
                new Catch2Case(xml, test).write();
            }
            writeTotals(xml, tests);
            xml.close();
        }));
    }

    private static void writeTotals(XmlWriter xml, List<ReportedTest> tests) throws XMLStreamException {
        long passedChecks = 0;
        long failedChecks = 0;
        long allowedChecks = 0;
        int allowedCases = 0;
        for (ReportedTest test : tests) {
            Checks checks = test.result().checks();
            passedChecks += checks.passed();
            if (test.result().status().isRed()) {
                failedChecks += Math.max(1, checks.failed());
            } else if (test.result().status() == Status.PASSED && checks.failed() > 0) {
                allowedChecks += checks.failed();
                allowedCases++;
            }
        }
        Summary cases = ReportedTest.summary(tests);
        xml.empty(
                "OverallResults",
                "successes",
                passedChecks,
                "failures",
                failedChecks,
                "expectedFailures",
                allowedChecks,
                "skips",
                cases.skipped());
        xml.empty(
                "OverallResultsCases",
                "successes",
                cases.passed() - allowedCases,
                "failures",
                cases.failed(),
                "expectedFailures",
                allowedCases,
                "skips",
                cases.skipped());
    }
}
