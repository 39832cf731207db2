package litmus.internal.jupyter;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import litmus.internal.cli.Litmus;
import litmus.internal.install.PrivateJupyter;
import litmus.internal.install.Programs;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.w3c.dom.Element;
import org.w3c.dom.Node;
import org.w3c.dom.NodeList;

/** Runs the pytest files in src/test/python, and reports each of their tests. {@code -Dpytest=EXPR} selects some. */
class JupyterIT {
    private static final Path TESTS = Litmus.PROJECT.resolve("kernel/src/test/python");
    private static final Path TARGET = Litmus.PROJECT.resolve("kernel/target");

    @TestFactory
    List<DynamicTest> pytest() throws Exception {
        Path report = TARGET.resolve("pytest.xml");
        Files.deleteIfExists(report);
        Litmus.Result result = Litmus.in(Litmus.PROJECT)
                .env("SECOND_JDK", System.getProperty("litmus.secondJdk", ""))
                .exec(
                        python(),
                        "-m",
                        "pytest",
                        "--junitxml=" + report,
                        "--durations=5",
                        "-k",
                        System.getProperty("pytest", ""),
                        TESTS.toString());
        System.out.print(result.out());

        List<DynamicTest> tests = new ArrayList<>();
        tests.add(dynamicTest(
                "pytest ends well",
                () -> assertThat(result.status()).as(result.err()).isZero()));
        if (Files.exists(report)) {
            NodeList cases = DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(report.toFile())
                    .getElementsByTagName("testcase");
            for (int i = 0; i < cases.getLength(); i++) {
                Element test = (Element) cases.item(i);
                tests.add(dynamicTest(test.getAttribute("name"), () -> replay(test)));
            }
        }
        return tests;
    }

    private static void replay(Element test) {
        for (Node outcome = test.getFirstChild(); outcome != null; outcome = outcome.getNextSibling()) {
            if (List.of("failure", "error").contains(outcome.getNodeName())) {
                throw new AssertionError(
                        test.getAttribute("name") + ": " + ((Element) outcome).getAttribute("message"));
            }
            if (outcome.getNodeName().equals("skipped")) {
                abort(outcome.getTextContent());
            }
        }
    }

    /** The Python on PATH if it has all that the tests need, and otherwise a private one. */
    static String python() throws IOException, InterruptedException {
        List<String> packages = Files.readAllLines(TESTS.resolve("requirements.txt"));
        String hasAll = "import sys, importlib.metadata as m; [m.version(name) for name in sys.argv[1].split()]";
        Optional<String> found = Programs.onPath("python3")
                .map(Path::toString)
                .filter(python -> Litmus.in(TARGET)
                                .exec(python, "-c", hasAll, String.join(" ", packages))
                                .status()
                        == 0);
        return found.isPresent()
                ? found.get()
                : new PrivateJupyter(TARGET, packages, System.out::println)
                        .python()
                        .toString();
    }
}
