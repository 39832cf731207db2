package litmus.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import litmus.internal.file.Folders;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** {@code mvn test} in an exported project, and what its reports say. */
public record Surefire(Litmus.Result result, List<Case> cases) {
    /**
     * One entry of a report.
     *
     * @param status passed, failed, error or skipped
     */
    public record Case(String className, String name, String status) {}

    public static Surefire run(Path project, String jdk, String... arguments) throws Exception {
        List<String> all = new ArrayList<>(List.of("-B", "-ntp", "test"));
        all.addAll(List.of(arguments));
        Litmus.Result result = Litmus.in(project)
                .env("JAVA_HOME", jdk)
                .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .exec("mvn", all.toArray(String[]::new));
        Path reports = project.resolve("target/surefire-reports");
        assertThat(reports).as(result.out()).exists();
        List<Case> cases = new ArrayList<>();
        for (Path report : Folders.children(reports)) {
            if (report.toString().endsWith(".xml")) {
                NodeList found = DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(report.toFile())
                        .getElementsByTagName("testcase");
                for (int index = 0; index < found.getLength(); index++) {
                    Element test = (Element) found.item(index);
                    cases.add(new Case(test.getAttribute("classname"), test.getAttribute("name"), status(test)));
                }
            }
        }
        return new Surefire(result, cases);
    }

    private static String status(Element test) {
        for (String outcome : List.of("failure", "error", "skipped")) {
            if (test.getElementsByTagName(outcome).getLength() > 0) {
                return outcome.equals("failure") ? "failed" : outcome;
            }
        }
        return "passed";
    }
}
