package litmus.strum;

import java.nio.file.Path;
import litmus.notebook.TextFile;
import litmus.notebook.UnreadableFile;
import litmus.result.Location;
import litmus.result.TestResult;
import litmus.tspec.Recording;
import litmus.tspec.Spec;
import litmus.tspec.SpecException;
import litmus.tspec.SpecRunner;

/** Runs a file that is one spec. */
final class SpecFileRun extends FileRun {
    SpecFileRun(Path file, StrumOptions options, Log log) {
        super(file, options, log);
    }

    @Override
    void run(SpecRunner runner) throws UnreadableFile, SpecException, InterruptedException {
        byte[] written = TextFile.bytes(file);
        byte[] source = options.fix() ? Spec.fixCounts(written) : written;
        saveFixed(written, source);
        Spec spec = Spec.parse(source, Location.inFile(file.toString(), 1));
        if (spec.tests().isEmpty()) {
            log.line(Level.WARN, file + " has no tests");
        } else if (options.record()) {
            Recording recording = runner.record(spec, false, false);
            SpecFiles.rewrite(file, source, recording.source());
            for (TestResult result : recording.results()) {
                report(result, true);
            }
        } else {
            runTests(runner, spec, false);
        }
    }
}
