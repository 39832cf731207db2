package litmus.internal.reporter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.xpath.XPathFactory;
import litmus.internal.report.Visible;
import litmus.report.Reporter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.w3c.dom.Document;

/** After a deliberate change, run with {@code -Dapprove} and read the difference in the approval files. */
class ReportersTest {
    private static final Path APPROVED = Path.of("src/test/resources/litmus/internal/reporter");

    private static String report(String spec) throws IOException {
        Reporter reporter = Reporters.builtIn(spec.split("-")[0]).orElseThrow();
        if (spec.contains("-")) {
            assertThat(reporter.configure(spec.split("-")[1], spec.split("-")[2]))
                    .isTrue();
        }
        StringBuilder text = new StringBuilder();
        reporter.report(Scenarios.files(), text);
        return new String(text.toString().getBytes(UTF_8), UTF_8);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "console",
                "console-verbosity-quiet",
                "console-verbosity-full",
                "console-show-pass",
                "console-color-always",
                "teamcity",
                "xml",
                "tap",
                "junit",
                "json",
                "html",
                "github"
            })
    void isAsApprovedInAnyLocale(String spec) throws IOException {
        Locale before = Locale.getDefault();
        Locale.setDefault(Locale.forLanguageTag("tr-TR-u-nu-arab"));
        try {
            Path approved = APPROVED.resolve(spec + ".approved.txt");
            if (Boolean.getBoolean("approve")) {
                Files.writeString(approved, report(spec));
            }
            assertThat(report(spec)).isEqualTo(Files.readString(approved));
        } finally {
            Locale.setDefault(before);
        }
    }

    @Test
    void proveReadsTheTap(@TempDir Path folder) throws Exception {
        Path tap = Files.writeString(folder.resolve("report.tap"), report("tap-seed-42"));
        Process prove;
        try {
            prove = new ProcessBuilder("prove", "--exec", "cat", tap.toString())
                    .redirectErrorStream(true)
                    .start();
        } catch (IOException missing) {
            assumeTrue(System.getenv("CI") != null, "prove, which comes with Perl, is not on PATH");
            throw missing;
        }
        assertThat(new String(prove.getInputStream().readAllBytes(), UTF_8))
                .contains("Tests: 11 Failed: 6", "Failed tests:  1, 3-4, 6-7, 9", "less 2 skipped")
                .doesNotContain("Parse errors", "TODO", "Bailout");
        assertThat(prove.waitFor()).isEqualTo(1);
    }

    @Test
    void aParserReadsTheJUnitXml() throws Exception {
        Document xml = parse(report("junit"));
        assertThat(at(xml, "concat(/*/@tests, /*/@failures, /*/@errors, /*/@skipped)"))
                .isEqualTo("11512");
        assertThat(
                        at(
                                xml,
                                "concat(count(//testcase), count(//failure[@type != '']), count(//error[@type != '']), count(//skipped))"))
                .isEqualTo("11512");
        assertThat(at(xml, "//testsuite[2]/testcase[3]/@name")).isEqualTo(Visible.line(Scenarios.AWKWARD) + " (3)");
        assertThat(at(xml, "//testsuite[2]//system-out")).contains("<script>alert(1)</script>\\u0000\n");
    }

    @Test
    void aParserReadsTheCatch2Xml() throws Exception {
        Document xml = parse(report("xml"));
        assertThat(at(xml, "count(//TestCase/OverallResult[@success='false']) = //OverallResultsCases/@failures"))
                .isEqualTo("true");
        assertThat(at(xml, "//Section[@name='centuries']/Expression/Expanded")).isEqualTo("true != false");
        assertThat(at(xml, "//TestCase[9]/Section/@name")).isEqualTo(Visible.line(Scenarios.AWKWARD));
    }

    @Test
    void aParserReadsTheJson() throws IOException {
        JsonNode json = new ObjectMapper().readTree(report("json"));
        assertThat(json.get("summary")).hasToString("{\"passed\":3,\"failed\":6,\"skipped\":2}");
        assertThat(json.at("/tests/8/name").asText()).isEqualTo(Scenarios.AWKWARD.replace('\uD800', '?'));
        assertThat(json.at("/tests/0/failures/0/line").asInt()).isEqualTo(7);
    }

    @Test
    void whatATestPrintsIsNeverAServiceMessage() throws IOException {
        assertThat(report("teamcity").lines())
                .allMatch(line -> line.matches("##teamcity\\[\\w+( \\w+='(\\|[|'n\\[\\]]|[^|'\\[\\]]++)*+')+]"));
        assertThat(report("github").lines().filter(line -> line.startsWith("::")))
                .hasSize(6);
    }

    private static Document parse(String xml) throws Exception {
        return DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    }

    private static String at(Document xml, String path) throws Exception {
        return XPathFactory.newDefaultInstance().newXPath().evaluate(path, xml);
    }
}
