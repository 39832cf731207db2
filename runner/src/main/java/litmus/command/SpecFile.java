package litmus.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import litmus.headless.RunOptions;
import litmus.notebook.TextFile;
import litmus.notebook.UnreadableFile;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import litmus.tspec.CommandTest;
import litmus.tspec.Settings;
import litmus.tspec.Spec;
import litmus.tspec.SpecException;
import litmus.tspec.SpecRunner;

/** A {@code .tspec} file, which needs no session. Its tests share a folder, so they run one at a time. */
final class SpecFile {
    private final Path file;
    private final Spec spec;

    SpecFile(Path file) throws UnreadableFile, SpecException {
        this.file = file;
        spec = Spec.parse(TextFile.bytes(file), Location.inFile(FileRun.nameOf(file), 1));
    }

    List<TestInfo> tests() {
        return spec.tests();
    }

    List<TestResult> run(RunOptions options) throws InterruptedException {
        SessionOptions session = options.sessionIn(
                        Objects.requireNonNull(file.toAbsolutePath().getParent()))
                .build();
        Settings settings = Settings.in(session.directory())
                .withEnvironment(session.environment())
                .withTimeout(session.testTimeout());
        try (SpecRunner runner = new SpecRunner(settings)) {
            IdentityHashMap<TestInfo, CommandTest> tests = new IdentityHashMap<>();
            List<TestInfo> selected = new ArrayList<>();
            for (CommandTest test : runner.tests(spec, false)) {
                if (options.selection().test(test.info())) {
                    tests.put(test.info(), test);
                    selected.add(test.info());
                }
            }
            List<TestResult> results = new ArrayList<>();
            for (TestInfo test : options.order().apply(selected)) {
                options.progress().accept(test.name());
                results.add(Objects.requireNonNull(tests.get(test)).run());
            }
            return results;
        }
    }
}
