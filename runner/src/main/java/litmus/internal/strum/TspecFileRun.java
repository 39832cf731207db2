package litmus.internal.strum;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import litmus.internal.file.FileFault;
import litmus.internal.notebook.Format;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.tspec.CommandSettings;
import litmus.internal.tspec.CommandTest;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.internal.tspec.SpecRunner;
import litmus.result.Failure;
import litmus.result.TestResult;

/** The run of one file: a spec, or a notebook's {@code %%tspec} cells. */
abstract sealed class TspecFileRun permits SpecFileRun, NotebookFileRun {
    final Path file;
    final StrumOptions options;
    final StrumLog log;

    private RunTotals totals = RunTotals.NONE;

    TspecFileRun(Path file, StrumOptions options, StrumLog log) {
        this.file = file;
        this.options = options;
        this.log = log;
    }

    static TspecFileRun of(Path file, StrumOptions options, StrumLog log) {
        return Format.of(file).isPresent()
                ? new NotebookFileRun(file, options, log)
                : new SpecFileRun(file, options, log);
    }

    /** Runs the tests, having fixed the counts or recording the results if the options say so. */
    abstract void run(SpecRunner runner) throws IOException, SpecException, InterruptedException;

    /** @param waiting called if another run has the folder */
    RunTotals run(Runnable waiting) throws InterruptedException {
        CommandSettings settings = CommandSettings.in(SpecFiles.folder(file)).withEscape(options.escape());
        log.line(Level.DEBUG, "running " + file + " in " + settings.folder());
        try (SpecRunner runner = new SpecRunner(settings, waiting)) {
            run(runner);
        } catch (SpecException e) {
            count(log.malformed(file.toString(), e));
        } catch (UnreadableFile e) {
            count(log.cannotRun(String.valueOf(e.getMessage())));
        } catch (IOException e) {
            count(log.cannotRun(file + ": " + FileFault.explain(e)));
        }
        return totals;
    }

    void runTests(SpecRunner runner, Spec spec, boolean keep) throws UnreadableFile, InterruptedException {
        for (CommandTest test : runner.tests(spec, keep)) {
            report(test.run(), false);
        }
    }

    void report(TestResult result, boolean rewritten) throws UnreadableFile {
        for (Failure failure : result.failures()) {
            if (failure.type().equals(SpecRunner.SETUP)) {
                throw new UnreadableFile(file, failure.message());
            }
        }
        count(log.result(TargetFiles.label(file), result, rewritten));
    }

    void count(RunTotals more) {
        totals = totals.plus(more);
    }

    void saveFixed(byte[] before, byte[] after) throws UnreadableFile {
        if (!Arrays.equals(before, after)) {
            SpecFiles.rewrite(file, before, after);
            log.line(Level.WARN, file + ": rewrote its byte counts");
        }
    }
}
