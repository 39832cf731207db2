package litmus.internal.strum;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.headless.FenceTests;
import litmus.internal.magic.TspecCell;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.tspec.Recording;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.internal.tspec.SpecRunner;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;

/** Runs the {@code %%tspec} cells of a notebook and the Java that has an {@code output} fence, and the other cells before them, which may write what they need. */
final class NotebookFileRun extends TspecFileRun {
    private final Map<Integer, Spec> specs = new HashMap<>();
    private final Map<Integer, String> recordedSources = new HashMap<>();
    private final List<TestResult> recordedResults = new ArrayList<>();

    NotebookFileRun(Path file, StrumOptions options, StrumLog log) {
        super(file, options, log);
    }

    @Override
    void run(SpecRunner runner) throws IOException, InterruptedException {
        if (options.fix()) {
            fix();
        }
        byte[] written = TextFile.bytes(file);
        Notebook notebook = Notebook.read(file);
        if (!parse(notebook)) {
            count(RunTotals.UNRUN_FILE);
        } else if (notebook.cells().stream().noneMatch(cell -> isJudged(cell, notebook))) {
            log.line(Level.WARN, file + " has no %%tspec cell");
        } else {
            runner.lockFolder();
            FenceTests fences = new FenceTests(notebook, options.record());
            runCells(notebook, fences, runner);
            if (!recordedSources.isEmpty() || !fences.recorded().isEmpty()) {
                SpecFiles.rewrite(
                        file,
                        written,
                        notebook.textWith(recordedSources, fences.recorded()).getBytes(UTF_8));
            }
            for (TestResult result : recordedResults) {
                report(result, true);
            }
        }
    }

    private static Optional<TspecCell> tspec(NotebookCell cell) {
        return cell.runs() ? TspecCell.of(cell.source()) : Optional.empty();
    }

    private void fix() throws UnreadableFile {
        byte[] written = TextFile.bytes(file);
        Notebook notebook = Notebook.read(file);
        Map<Integer, String> sources = new HashMap<>();
        for (NotebookCell cell : notebook.cells()) {
            tspec(cell)
                    .filter(typed -> !typed.fixed().equals(typed))
                    .ifPresent(typed -> sources.put(cell.index(), typed.fixed().text()));
        }
        if (!sources.isEmpty()) {
            saveFixed(written, notebook.textWith(sources).getBytes(UTF_8));
        }
    }

    /** Reports the mistakes of every cell, and returns whether there were none. */
    private boolean parse(Notebook notebook) throws UnreadableFile {
        boolean isWellFormed = true;
        for (NotebookCell cell : notebook.cells()) {
            TspecCell typed = tspec(cell).orElse(null);
            if (typed == null || cell.mayFail()) {
                continue;
            }
            if (typed.misuse().isPresent()) {
                throw new UnreadableFile(
                        file,
                        cell.start().relativeTo(start()) + ": " + typed.misuse().get());
            }
            try {
                specs.put(cell.index(), typed.parse(cell.start()));
            } catch (SpecException e) {
                log.malformed(file.toString(), e);
                isWellFormed = false;
            }
        }
        return isWellFormed;
    }

    private Location start() {
        return Location.inFile(String.valueOf(file.getFileName()), 1);
    }

    private boolean isJudged(NotebookCell cell, Notebook notebook) {
        return specs.containsKey(cell.index()) || notebook.outputOf(cell).isPresent();
    }

    private void runCells(Notebook notebook, FenceTests fences, SpecRunner runner)
            throws UnreadableFile, InterruptedException {
        int last = notebook.cells().stream()
                .filter(cell -> isJudged(cell, notebook))
                .mapToInt(NotebookCell::index)
                .max()
                .orElseThrow();
        try (PlainCells plainCells = new PlainCells(file)) {
            for (NotebookCell cell : notebook.cells().subList(0, last + 1)) {
                Spec spec = specs.get(cell.index());
                if (spec != null) {
                    runCell(cell, spec, runner);
                } else if (cell.runs() && tspec(cell).isEmpty()) {
                    List<Event> shown = plainCells.run(cell);
                    if (isJudged(cell, notebook) && options.record()) {
                        recordedResults.add(fences.judge(cell, shown));
                    } else if (isJudged(cell, notebook)) {
                        report(fences.judge(cell, shown), false);
                    }
                }
            }
        }
    }

    private void runCell(NotebookCell cell, Spec spec, SpecRunner runner) throws UnreadableFile, InterruptedException {
        TspecCell typed = tspec(cell).orElseThrow();
        if (options.record()) {
            Recording recording = runner.record(spec, typed.has(TspecCell.KEEP), true);
            recordedResults.addAll(recording.results());
            TspecCell recorded = typed.recorded(recording);
            if (!recorded.equals(typed)) {
                recordedSources.put(cell.index(), recorded.text());
            }
        } else if (typed.has(TspecCell.RECORD)) {
            for (TestInfo test : spec.tests()) {
                report(
                        TestResult.error(test, List.of(Failure.of("record", TspecCell.STILL_RECORDS, test.location()))),
                        false);
            }
        } else {
            runTests(runner, spec, typed.has(TspecCell.KEEP));
        }
    }
}
