package litmus.internal.command;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import litmus.internal.export.Export;
import litmus.internal.export.input.DataFiles;
import litmus.internal.export.input.ExportInput;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.journal.Journal;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.session.Cell;
import litmus.internal.session.FollowingSession;
import litmus.internal.setup.SessionCells;
import litmus.internal.tspec.SpecException;
import litmus.result.Location;
import litmus.result.Summary;
import litmus.result.TestInfo;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** {@code litmus export}. */
@Command(
        name = "export",
        mixinStandardHelpOptions = true,
        sortOptions = false,
        customSynopsis = {
            "litmus export [OPTIONS] FILE... --to DIR",
            "       litmus export [OPTIONS] FILE... --into PROJECT"
        },
        description =
                "Runs notebooks once, and writes them as plain Java and JUnit tests, in a new Maven project or in one that you have.",
        exitCodeOnExecutionException = ExitStatus.UNUSABLE,
        footer = "%nA red test is exported as a red test. Exit status: 0 written; 2 refused, with nothing written.")
public final class ExportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "An .ipynb, .md, .jsh, .java or .tspec file, or a folder to search as litmus test does.")
    private List<Path> paths = new ArrayList<>();

    @Option(
            names = "--to",
            paramLabel = "DIR",
            description = "A folder that is new, empty, or an earlier export that has not been changed.")
    private @Nullable Path newProject;

    @Mixin
    private Export export = new Export();

    @Mixin
    private SessionFlags sessions = new SessionFlags();

    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Override
    public Integer call() throws InterruptedException {
        return Terminal.of(spec).attempt(terminal -> {
            terminal.print(String.join("\n", write(terminal)) + "\n");
            return ExitStatus.PASSED;
        });
    }

    private List<String> write(Terminal terminal) throws IOException, InterruptedException {
        if ((newProject == null) == export.into().isEmpty()) {
            throw new IllegalArgumentException(
                    "Give either --to DIR for a new project, or --into PROJECT for one that you have.");
        }
        Path destination = newProject == null ? export.into().orElseThrow() : newProject;
        Path target = destination.toAbsolutePath().normalize();
        List<Path> files = FileSearch.find(
                paths,
                List.of(),
                file -> (newProject == null
                                || !file.toAbsolutePath().normalize().startsWith(target))
                        && TestFiles.containsTests(file));
        if (files.isEmpty()) {
            throw new IllegalArgumentException("There is no notebook to export there.");
        }
        List<Path> included = export.prepare(
                destination,
                Path.of(""),
                files.stream().map(ExportCommand::folderOf).toList(),
                terminal::progress);
        RunOptions options = RunOptions.DEFAULT.withSession(sessions.toChange(Optional.empty()));
        int red = 0;
        for (Path file : files) {
            terminal.progress(file.toString());
            try {
                if (TestFiles.isTspec(file)) {
                    addSpec(file, options, included);
                } else {
                    red += addNotebook(
                            file, options.withProgress(step -> terminal.progress(file + ": " + step)), included);
                }
            } catch (UnreadableFile | SpecException unreadable) {
                export.refuse(String.valueOf(unreadable.getMessage()));
            }
        }
        return export.writeTo(destination, destination.toString(), red);
    }

    /** Returns how many of its tests are red. */
    private int addNotebook(Path file, RunOptions options, List<Path> included)
            throws IOException, InterruptedException {
        Notebook notebook = Notebook.read(file);
        List<Cell> cells = notebook.cells().stream()
                .filter(NotebookCell::runs)
                .map(SessionCells::of)
                .toList();
        DataFiles data = new DataFiles(notebook.folder(), cells, included);
        try (NotebookRun run = NotebookRun.of(notebook, options)) {
            Journal.Owner session = (Journal.Owner) run.session();
            ExportInput input = new ExportInput(
                    FileRun.nameOf(file),
                    notebook.cells(),
                    session.journal(),
                    session.options(),
                    session.classPath(),
                    FollowingSession.of(run.session()).model(),
                    data,
                    Optional.empty());
            export.add(input);
            Set<TestInfo> ofProject = input.testsOfProject();
            return Summary.of(run.results().stream()
                            .filter(result -> !ofProject.contains(result.test()))
                            .toList())
                    .failed();
        }
    }

    private void addSpec(Path file, RunOptions options, List<Path> included)
            throws IOException, SpecException, InterruptedException {
        byte[] text = TextFile.bytes(file);
        String name = FileRun.nameOf(file);
        Cell cell = new Cell("%%tspec\n" + new String(text, UTF_8), Location.inFile(name, 0), Optional.empty());
        DataFiles data = new DataFiles(folderOf(file), List.of(cell), included);
        export.add(
                ExportInput.ofSpec(name, text, options.sessionIn(folderOf(file)).build(), data));
    }

    private static Path folderOf(Path file) {
        return Objects.requireNonNull(file.toAbsolutePath().getParent());
    }
}
