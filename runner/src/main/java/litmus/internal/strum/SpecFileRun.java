package litmus.internal.strum;

import java.nio.file.Path;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.tspec.Recording;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.internal.tspec.SpecRunner;
import litmus.result.Location;
import litmus.result.TestResult;

/** Runs a file that is one spec. */
final class SpecFileRun extends TspecFileRun {
    SpecFileRun(Path file, StrumOptions options, StrumLog log) {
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
