package litmus.internal.command;

import java.io.File;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.coverage.CoverageData;
import litmus.internal.headless.NotebookRun;
import litmus.internal.headless.RunOptions;
import litmus.internal.mutant.MutationReport;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.TestFiles;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.strum.SpecFiles;
import litmus.internal.tspec.SpecException;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/**
 * The outcome of running one file.
 *
 * @param problem why the file could not be read, in which case its one result says so too
 * @param reporters the requested reporters that its cells registered; they work until {@code closeSession} is run
 */
record FileRun(
        FileResults results,
        Optional<String> problem,
        Map<String, Reporter> reporters,
        Runnable closeSession,
        Optional<CoverageData> coverage,
        Optional<MutationReport> mutants) {
    static final String UNREADABLE = "reading the file";

    /** With {@code mutates}, the tests are then tried on the mutants of the file's code. */
    static FileRun of(Path file, RunOptions options, Set<String> wantedReporters, KeptRuns kept, boolean mutates)
            throws InterruptedException {
        try {
            if (TestFiles.isTspec(file)) {
                return new FileRun(
                        new FileResults(nameOf(file), new SpecFile(file).run(options)),
                        Optional.empty(),
                        Map.of(),
                        () -> {},
                        Optional.empty(),
                        Optional.empty());
            }
            Optional<NotebookRun> followed = kept.follow(file);
            NotebookRun run = followed.isPresent() ? followed.get() : runAfresh(file, options);
            Map<String, Reporter> reporters = new HashMap<>();
            wantedReporters.forEach(
                    name -> run.session().reporter(name).ifPresent(found -> reporters.put(name, found)));
            FileResults results = new FileResults(nameOf(file), run.results());
            Optional<CoverageData> coverage = run.coverage();
            Optional<MutationReport> mutants = mutates ? Optional.of(run.mutate()) : Optional.empty();
            Runnable close = kept.keep(file, run) ? () -> {} : run::close;
            if (reporters.isEmpty()) {
                close.run();
            }
            return new FileRun(
                    results, Optional.empty(), reporters, reporters.isEmpty() ? () -> {} : close, coverage, mutants);
        } catch (UnreadableFile | SpecException unreadable) {
            return refused(file, String.valueOf(unreadable.getMessage()));
        }
    }

    private static NotebookRun runAfresh(Path file, RunOptions options) throws UnreadableFile, InterruptedException {
        byte[] written = options.records() ? TextFile.bytes(file) : new byte[0];
        Notebook notebook = Notebook.read(file);
        NotebookRun run = NotebookRun.of(notebook, options);
        record(run, notebook, written);
        return run;
    }

    private static void record(NotebookRun run, Notebook notebook, byte[] written) throws UnreadableFile {
        try {
            if (!run.recordedOutputs().isEmpty()) {
                String text = notebook.textWith(Map.of(), run.recordedOutputs());
                SpecFiles.rewrite(notebook.file(), written, text.getBytes(StandardCharsets.UTF_8));
            }
        } catch (UnreadableFile refused) {
            run.close();
            throw refused;
        }
    }

    static FileRun refused(Path file, String problem) {
        Location place = Location.inFile(nameOf(file), 0);
        TestResult entry = TestResult.error(
                new TestInfo(UNREADABLE, Tags.NONE, place), List.of(Failure.of("unreadable", problem, place)));
        return new FileRun(
                new FileResults(nameOf(file), List.of(entry)),
                Optional.of(problem),
                Map.of(),
                () -> {},
                Optional.empty(),
                Optional.empty());
    }

    /** The file's name in reports, with forward slashes on every system. */
    static String nameOf(Path file) {
        return file.toString().replace(File.separatorChar, '/');
    }
}
