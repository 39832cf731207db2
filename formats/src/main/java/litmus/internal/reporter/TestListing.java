package litmus.internal.reporter;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import litmus.internal.notebook.Json;
import litmus.internal.report.Visible;
import litmus.result.TestInfo;

/** Tests that were found and not run, by the name of their file. */
public record TestListing(Map<String, List<TestInfo>> files) {
    /** A name on each line, or a document if the reporter is {@code json} or {@code xml}. */
    public String tests(String reporter) throws IOException {
        return switch (reporter) {
            case "json" -> json();
            case "xml" -> XmlWriter.document(this::writeXml);
            default -> lines(all().map(TestInfo::name));
        };
    }

    /** Each tag once, sorted, in its brackets. */
    public String tags() {
        return lines(all().flatMap(test -> test.tags().names().stream())
                .distinct()
                .sorted()
                .map(tag -> "[" + tag + "]"));
    }

    public boolean isEmpty() {
        return all().findAny().isEmpty();
    }

    private Stream<TestInfo> all() {
        return files.values().stream().flatMap(List::stream);
    }

    private static String lines(Stream<String> lines) {
        return lines.map(line -> Visible.line(line) + "\n").collect(joining());
    }

    private String json() {
        ObjectNode listing = Json.object().put("format", 1);
        ArrayNode entries = listing.putArray("tests");
        files.forEach((file, tests) -> tests.forEach(test -> JsonReporter.describe(file, test, entries.addObject())));
        return Json.print(listing, false);
    }

    private void writeXml(XmlWriter xml) throws XMLStreamException {
        xml.open("MatchingTests");
        for (Map.Entry<String, List<TestInfo>> file : files.entrySet()) {
            for (TestInfo test : file.getValue()) {
                xml.open("TestCase");
                xml.text("Name", test.name());
                xml.empty("ClassName");
                xml.text("Tags", test.tags().toString());
                xml.open("SourceInfo");
                xml.text("File", file.getKey());
                xml.text("Line", Integer.toString(test.location().line()));
                xml.close();
                xml.close();
            }
        }
        xml.close();
    }
}
