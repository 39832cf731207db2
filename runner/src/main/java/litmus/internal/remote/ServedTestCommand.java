package litmus.internal.remote;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import litmus.internal.command.TestSubcommand;
import litmus.report.FileResults;

/** Runs {@code litmus test} in the server, and keeps its results as objects. */
final class ServedTestCommand {
    private static final String REPORTER = "bridge";

    private ServedTestCommand() {}

    static TestCommandResult run(List<String> arguments) {
        AtomicReference<List<FileResults>> reported = new AtomicReference<>();
        TestSubcommand command = new TestSubcommand();
        command.addReporter(REPORTER, (files, out) -> reported.set(files));
        List<String> all = new ArrayList<>();
        Collections.addAll(all, "--reporter", REPORTER);
        all.addAll(arguments);
        int status = command.commandLine().execute(all.toArray(String[]::new));
        return new TestCommandResult(status, Optional.ofNullable(reported.get()));
    }
}
