package litmus.bridge;

import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import litmus.internal.report.FailureText;
import litmus.internal.reporter.Reported;
import litmus.internal.reporter.UniqueNames;
import litmus.junit.Verdicts;
import litmus.report.FileResults;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestResult;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicTest;

/** Results as JUnit's dynamic tests, each of which gives its test's verdict. */
final class DynamicTests {
    private DynamicTests() {}

    /** A container for each file that has a result. */
    static List<DynamicContainer> of(List<FileResults> files) {
        return files.stream()
                .filter(file -> !file.results().isEmpty())
                .map(DynamicTests::container)
                .toList();
    }

    private static DynamicContainer container(FileResults file) {
        UniqueNames names = new UniqueNames();
        return DynamicContainer.dynamicContainer(
                file.file(),
                Reported.of(file).stream()
                        .map(test -> DynamicTest.dynamicTest(
                                names.of(test.result().name()), source(test), () -> giveVerdict(test)))
                        .toList());
    }

    /** What an IDE opens. The lines of an {@code .ipynb} file are counted by cell, so it opens at its top. */
    private static URI source(Reported test) {
        URI uri = Path.of(test.file()).toAbsolutePath().toUri();
        return lineInFile(test) > 0 ? URI.create(uri + "?line=" + lineInFile(test)) : uri;
    }

    private static void giveVerdict(Reported test) {
        TestResult result = test.result();
        System.out.print(result.output());
        List<String> details = new ArrayList<>();
        for (Failure failure : test.failures()) {
            details.add(place(test.fileOf(failure.location()), failure.location())
                    + (failure.sections().isEmpty() ? "" : ", in " + String.join(" > ", failure.sections())) + "\n"
                    + String.join("\n", FailureText.withoutPlace(failure)));
        }
        if (!result.reason().isEmpty() && details.stream().noneMatch(text -> text.endsWith(result.reason()))) {
            details.add(0, result.reason());
        }
        result.hints().forEach(hint -> details.add("HINT: " + hint));
        int cell = result.test().location().cell();
        StackTraceElement frame =
                new StackTraceElement("notebook", cell > 0 ? "cell" + cell : "cell", test.file(), lineInFile(test));
        Verdicts.raise(result.status(), String.join("\n\n", details), List.of(frame));
    }

    /** The test's line in its file, or -1 if there is none, as in a stack frame. */
    private static int lineInFile(Reported test) {
        int line = test.result().test().location().line();
        return line > 0 && !isJupyter(test.file()) ? line : -1;
    }

    private static String place(String file, Location location) {
        int cell = isJupyter(file) ? location.cell() : 0;
        return file + (cell > 0 ? ", cell " + cell : "") + (location.line() > 0 ? ", line " + location.line() : "");
    }

    private static boolean isJupyter(String file) {
        return file.toLowerCase(Locale.ROOT).endsWith(".ipynb");
    }
}
