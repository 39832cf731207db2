package litmus.internal.tspec;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.report.PlainTable;
import litmus.internal.tspec.syntax.Bytes;
import litmus.result.Location;
import litmus.result.Row;
import litmus.result.TestResult;
import org.junit.jupiter.api.io.TempDir;

/** What the tests of this package share: a folder, and short ways to run a spec in it. */
abstract class Specs {
    static final Location START = Location.inFile("test.tspec", 1);

    @TempDir
    Path folder;

    static Spec parse(String text) throws SpecException {
        return Spec.parse(text.getBytes(UTF_8), START);
    }

    /** The spec in its plainest form: LF line ends, and no comments or blank lines between directives. */
    static byte[] print(Spec spec) {
        StringBuilder printed = new StringBuilder();
        spec.parsed()
                .directives()
                .forEach(directive -> printed.append(directive.print().octets()));
        return new Bytes(printed.toString()).array();
    }

    static String crlf(String text) {
        return text.replace("\n", "\r\n");
    }

    static String blob(String header, String payload) {
        return header + " " + payload.getBytes(UTF_8).length + "\n" + payload + "\n";
    }

    static String program(String executable, String args) {
        return ":command run\n" + blob(":blob executable", executable) + blob(":blob args", args);
    }

    /** A counted command. The script must not hold a double quote. */
    static String script(String script) {
        return program("sh", "-c \"" + script + "\"");
    }

    static String table(TestResult result) {
        return PlainTable.of(Row.unmarked(List.of(result)));
    }

    List<TestResult> runAll(Spec spec) throws InterruptedException {
        List<TestResult> results = new ArrayList<>();
        try (SpecRunner runner = new SpecRunner(CommandSettings.in(folder))) {
            for (CommandTest test : runner.tests(spec, false)) {
                results.add(test.run());
            }
        }
        return results;
    }

    TestResult run(String text) throws SpecException, InterruptedException {
        return runAll(parse(text)).get(0);
    }

    /** The plain table of the spec's first test. */
    String report(String text) throws SpecException, InterruptedException {
        return table(run(text));
    }

    Recording recording(Spec spec, boolean isCell) throws InterruptedException {
        try (SpecRunner runner = new SpecRunner(CommandSettings.in(folder))) {
            return runner.record(spec, false, isCell);
        }
    }
}
