package litmus.internal.command;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.option.ListOptions;
import litmus.internal.report.FailureText;
import litmus.internal.report.Visible;
import litmus.internal.reporter.TestListing;
import litmus.internal.tspec.SpecException;
import litmus.result.TestInfo;

/** Lists what the chosen files hold, running none of their code. */
record TestLister(FileOptions.Choice choice, RunOptions options, ReportWriter reportWriter, Terminal terminal) {
    static boolean mayRegisterReporter(Path file) {
        try {
            return !TestFiles.isTspec(file) && TextFile.read(file).contains("REGISTER_REPORTER");
        } catch (UnreadableFile reportedByTheRun) {
            return false;
        }
    }

    int listReporters() throws UnreadableFile {
        Set<String> names = new LinkedHashSet<>(reportWriter.reporterNames());
        for (Path file : choice.files().keySet()) {
            if (mayRegisterReporter(file)) {
                try (NotebookRun listing = NotebookRun.listing(Notebook.read(file), options)) {
                    names.addAll(new TreeSet<>(listing.session().reporterNames()));
                }
            }
        }
        names.forEach(name -> terminal.print(Visible.line(name) + "\n"));
        return ExitStatus.PASSED;
    }

    int listTests(ListOptions listing) throws IOException {
        reportWriter.prepare(() -> choice.files().keySet().stream().anyMatch(TestLister::mayRegisterReporter));
        Map<String, List<TestInfo>> found = new LinkedHashMap<>();
        List<String> problems = new ArrayList<>();
        choice.files()
                .forEach((file, selection) -> found.put(
                        FileRun.nameOf(file),
                        testsOf(file, problems).stream()
                                .filter(listing.listed(selection))
                                .toList()));
        TestListing tests = new TestListing(found);
        StringBuilder text = new StringBuilder();
        reportWriter.first().write(listing.text(tests, reportWriter.first().name()), text);
        terminal.print(text);
        if (problems.isEmpty() && tests.isEmpty() && !choice.mayBeEmpty()) {
            problems.add("no tests to list.");
        }
        problems.forEach(terminal::tell);
        return problems.isEmpty() ? ExitStatus.PASSED : ExitStatus.UNUSABLE;
    }

    private List<TestInfo> testsOf(Path file, List<String> problems) {
        try {
            if (TestFiles.isTspec(file)) {
                return new SpecFile(file).tests();
            }
            try (NotebookRun listing = NotebookRun.listing(Notebook.read(file), options)) {
                listing.results().stream()
                        .flatMap(cell -> cell.failures().stream())
                        .forEach(failure -> problems.add(file + ": " + String.join("\n", FailureText.of(failure))));
                return listing.tests();
            }
        } catch (UnreadableFile | SpecException unreadable) {
            problems.add(String.valueOf(unreadable.getMessage()));
            return List.of();
        }
    }
}
