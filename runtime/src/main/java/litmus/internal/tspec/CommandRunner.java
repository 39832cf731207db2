package litmus.internal.tspec;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import litmus.internal.process.Deadline;
import litmus.internal.process.ProcessTree;
import litmus.internal.process.Pump;
import litmus.internal.process.Sink;
import litmus.internal.tspec.match.Check;
import litmus.internal.tspec.match.TranscriptMatcher;
import litmus.internal.tspec.syntax.Command.Program;
import litmus.internal.tspec.syntax.Command.Shorthand;
import litmus.internal.tspec.syntax.Directive;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one test, and owns their shell. */
final class CommandRunner implements AutoCloseable {
    private static final File EMPTY_INPUT = new File(File.separatorChar == '\\' ? "NUL" : "/dev/null");

    private final CommandSettings settings;
    private final long keptBytes;
    private @Nullable Shell shell;

    CommandRunner(CommandSettings settings, long keptBytes) {
        this.settings = settings;
        this.keptBytes = keptBytes;
    }

    void run(Outcome outcome) throws IOException, InterruptedException, TimeoutException {
        if (outcome.command instanceof Shorthand shorthand) {
            runInShell(shorthand, outcome);
        } else {
            runProgram((Program) outcome.command, outcome);
        }
        for (Directive field : outcome.command.fields()) {
            if (field.keyword().checksFile()) {
                outcome.checks.add(Check.ofFile(field, settings.folder(), keptBytes));
            }
        }
    }

    /** Lets the shell end by itself. */
    void finish(Deadline deadline) throws IOException, InterruptedException, TimeoutException {
        if (shell != null) {
            shell.finish(deadline);
        }
    }

    @Override
    public void close() {
        if (shell != null) {
            shell.kill();
        }
    }

    private void runInShell(Shorthand command, Outcome outcome)
            throws IOException, InterruptedException, TimeoutException {
        if (shell == null || !shell.isAlive()) {
            shell = new Shell(settings);
        }
        TranscriptMatcher matcher = new TranscriptMatcher(command.expected(), outcome.deadline);
        outcome.status =
                shell.run(command.head().argument(), Sink.all(List.of(outcome.stdout, matcher)), outcome.deadline);
        outcome.transcriptMatches = matcher.finish();
        outcome.skippedPattern = matcher.skippedPattern();
    }

    private void runProgram(Program command, Outcome outcome)
            throws IOException, InterruptedException, TimeoutException {
        List<Sink> out = new ArrayList<>(List.of(outcome.stdout));
        List<Sink> err = new ArrayList<>(List.of(outcome.stderr));
        for (Directive field : command.fields()) {
            if (field.keyword().checksStream()) {
                Check check = new Check(field, field.keyword().checksStdout() ? outcome.stdout : outcome.stderr);
                (field.keyword().checksStdout() ? out : err).add(check);
                outcome.checks.add(check);
            }
        }
        List<String> words = new ArrayList<>(command.words());
        words.set(0, Executable.word(words.get(0), settings));
        Process process = ProcessTree.start(settings.process(words).redirectInput(EMPTY_INPUT));
        new Pump(process).run(Sink.all(out), Sink.all(err), () -> false, outcome.deadline);
        outcome.status = process.exitValue();
    }
}
