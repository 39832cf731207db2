package litmus.internal.reporter;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import litmus.internal.report.FailureText;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.SectionResult;
import litmus.result.Status;
import litmus.result.TestResult;

/** One {@code TestCase} element of Catch2's XML, with each failure inside its sections. */
final class Catch2Case {
    private final XmlWriter xml;
    private final ReportedTest test;
    private final List<Failure> unplaced;

    Catch2Case(XmlWriter xml, ReportedTest test) {
        this.xml = xml;
        this.test = test;
        unplaced = new ArrayList<>(test.failures());
    }

    void write() throws XMLStreamException {
        TestResult result = test.result();
        Location start = result.test().location();
        xml.open(
                "TestCase",
                at(start, "name", result.name(), "tags", result.test().tags()));
        writeSections(result.sections(), List.of());
        for (Failure failure : unplaced) {
            writeFailure(failure);
        }
        boolean isSkipped = result.status() == Status.SKIPPED;
        if (isSkipped) {
            xml.text("Skip", result.reason(), at(start));
        }
        Object[] verdict = {
            "success",
            !result.status().isRed(),
            "skips",
            isSkipped ? 1 : 0,
            "durationInSeconds",
            ReportedTest.seconds(result.seconds())
        };
        if (result.output().isEmpty()) {
            xml.empty("OverallResult", verdict);
        } else {
            xml.open("OverallResult", verdict);
            xml.text("StdOut", result.output());
            xml.close();
        }
        xml.close();
    }

    private void writeSections(List<SectionResult> sections, List<String> parent) throws XMLStreamException {
        for (SectionResult section : sections) {
            List<String> path =
                    Stream.concat(parent.stream(), Stream.of(section.name())).toList();
            xml.open("Section", at(section.location(), "name", section.name()));
            int before = unplaced.size();
            for (Failure failure : List.copyOf(unplaced)) {
                if (failure.sections().equals(path)) {
                    writeFailure(failure);
                    unplaced.remove(failure);
                }
            }
            writeSections(section.children(), path);
            // Passing checks are counted per test, so a section that passed counts as one success.
            int failures = section.status().isRed() ? Math.max(1, before - unplaced.size()) : 0;
            boolean isAllowed = !test.result().status().isRed();
            xml.empty(
                    "OverallResults",
                    "successes",
                    section.status() == Status.PASSED ? 1 : 0,
                    "failures",
                    isAllowed ? 0 : failures,
                    "expectedFailures",
                    isAllowed ? failures : 0,
                    "skipped",
                    section.status() == Status.SKIPPED);
            xml.close();
        }
    }

    private void writeFailure(Failure failure) throws XMLStreamException {
        for (String capture : failure.captures()) {
            xml.text("Info", capture);
        }
        Location place = failure.location();
        String source = failure.source();
        String call = failure.type() + "(";
        if (source.startsWith(call) && source.endsWith(")")) {
            String original = source.substring(call.length(), source.length() - 1);
            xml.open("Expression", at(place, "success", false, "type", failure.type()));
            xml.text("Original", original);
            xml.text(
                    "Expanded",
                    failure.message().isEmpty() ? original : failure.message().replaceFirst("^got ", ""));
            xml.close();
        } else {
            String element = test.result().status() == Status.ERROR ? "Exception" : "Failure";
            xml.text(element, String.join("\n", FailureText.of(failure)), at(place));
        }
    }

    /** These attributes, and then those of a place. */
    private Object[] at(Location place, Object... attributes) {
        return Stream.concat(Arrays.stream(attributes), Stream.of("filename", test.fileOf(place), "line", place.line()))
                .toArray();
    }
}
