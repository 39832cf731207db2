package litmus.internal.command;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import litmus.internal.headless.RunOptions;
import litmus.internal.notebook.TextFile;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.tspec.CommandSettings;
import litmus.internal.tspec.CommandTest;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.internal.tspec.SpecRunner;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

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
        CommandSettings settings = CommandSettings.in(session.directory())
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
