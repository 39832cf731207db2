package litmus.internal.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.OutputFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.option.ReportRequest;
import litmus.internal.page.NotebookPage;
import litmus.internal.reporter.Reporters;
import litmus.report.FileResults;
import litmus.result.Summary;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus run}. */
@Command(
        name = "run",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = "litmus run [OPTIONS] FILE (-o OUT | --in-place)",
        description = "Runs a notebook and writes it with its outputs, as .ipynb or as an .html page.",
        exitCodeOnExecutionException = ExitStatus.UNUSABLE,
        footer =
                "%nThe file is written even when a test fails. Exit status: 0 passed; 1 a test or a cell failed; 2 a usage error or an unreadable file.")
public final class RunCommand implements Callable<Integer> {
    @Parameters(paramLabel = "FILE", description = "An .ipynb, .md, .jsh or .java file.")
    private Path file = Path.of("");

    @Option(
            names = {"-o", "--output"},
            paramLabel = "OUT",
            description = "The .ipynb or .html file to write.")
    private @Nullable Path output;

    @Option(names = "--in-place", description = "Write the outputs into FILE itself.")
    private boolean inPlace;

    @Mixin
    private TestTimeout timeout = new TestTimeout();

    @Mixin
    private SessionFlags sessions = new SessionFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        return Terminal.of(spec).attempt(this::run);
    }

    private Path target() {
        if (inPlace == (output != null)) {
            throw new IllegalArgumentException("Give either -o OUT or --in-place.");
        }
        Path target = Objects.requireNonNullElse(output, file);
        String extension = Format.extension(target);
        if (inPlace && !extension.equals("ipynb")) {
            throw new IllegalArgumentException(
                    file + " has no place for outputs. Use -o with an .ipynb or .html file.");
        }
        if (!Set.of("ipynb", "html", "htm").contains(extension)) {
            throw new IllegalArgumentException("Cannot write " + target + ": the name must end in .ipynb or .html.");
        }
        return target;
    }

    private int run(Terminal terminal) throws IOException, InterruptedException {
        Path target = target();
        Optional<FileTime> before = changeTime(target);
        Notebook notebook = Notebook.read(file);
        RunOptions options = RunOptions.DEFAULT
                .withSession(sessions.toChange(timeout.given()))
                .withProgress(step -> terminal.progress(file + ": " + step));
        try (NotebookRun run = NotebookRun.toShow(notebook, options)) {
            boolean isNotebook = Format.extension(target).equals("ipynb");
            if (isNotebook && !changeTime(target).equals(before)) {
                throw new UnreadableFile(target, "it was saved during the run, so it is left as it is. Run again.");
            }
            String title = String.valueOf(file.getFileName());
            String text =
                    isNotebook ? Ipynb.print(run.toJson()) : NotebookPage.of(run.toJson(), title, notebook.folder());
            OutputFile.write(target, text);
            return report(run.results(), terminal);
        }
    }

    private int report(List<TestResult> results, Terminal terminal) {
        Map<String, String> options = Map.of("show", "fail", "color", terminal.supportsColour() ? "always" : "never");
        StringBuilder text = new StringBuilder();
        new ReportRequest(Reporters.CONSOLE, options, Optional.empty())
                .write(
                        Reporters.builtIn(Reporters.CONSOLE).orElseThrow(),
                        List.of(new FileResults(FileRun.nameOf(file), results)),
                        text);
        terminal.print(text);
        return Summary.of(results).failed() > 0 ? ExitStatus.FAILED : ExitStatus.PASSED;
    }

    private static Optional<FileTime> changeTime(Path file) throws IOException {
        return Files.exists(file) ? Optional.of(Files.getLastModifiedTime(file)) : Optional.empty();
    }
}
