package litmus.internal.tspec;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import litmus.internal.process.ByteSink;
import litmus.internal.process.Deadline;
import litmus.internal.process.OutputPump;
import litmus.internal.process.ProcessTree;
import litmus.internal.process.WindowsPrograms;
import litmus.internal.tspec.match.ExpectationCheck;
import litmus.internal.tspec.match.TranscriptMatcher;
import litmus.internal.tspec.syntax.Command.ProgramCommand;
import litmus.internal.tspec.syntax.Command.ShorthandCommand;
import litmus.internal.tspec.syntax.Directive;
import org.jspecify.annotations.Nullable;

/** Runs the commands of one test, and owns their shell. */
final class CommandRunner implements AutoCloseable {
    private static final File EMPTY_INPUT = new File(WindowsPrograms.IS_WINDOWS ? "NUL" : "/dev/null");

    private final CommandSettings settings;
    private final long keptBytes;
    private @Nullable Shell shell;

    CommandRunner(CommandSettings settings, long keptBytes) {
        this.settings = settings;
        this.keptBytes = keptBytes;
    }

    void run(CommandOutcome outcome) throws IOException, InterruptedException, TimeoutException {
        if (outcome.command instanceof ShorthandCommand shorthand) {
            runInShell(shorthand, outcome);
        } else {
            runProgram((ProgramCommand) outcome.command, outcome);
        }
        for (Directive field : outcome.command.fields()) {
            if (field.keyword().checksFile()) {
                outcome.checks.add(ExpectationCheck.ofFile(field, settings.folder(), keptBytes));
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

    private void runInShell(ShorthandCommand command, CommandOutcome outcome)
            throws IOException, InterruptedException, TimeoutException {
        if (shell == null || !shell.isAlive()) {
            shell = new Shell(settings);
        }
        settings.listener().beforeCommand(command.head().argument().text(), Optional.of(shell.handle()));
        TranscriptMatcher matcher = new TranscriptMatcher(command.expected(), outcome.deadline);
        outcome.status =
                shell.run(command.head().argument(), ByteSink.all(List.of(outcome.stdout, matcher)), outcome.deadline);
        outcome.transcriptMatches = matcher.finish();
        outcome.skippedPattern = matcher.skippedPattern();
    }

    private void runProgram(ProgramCommand command, CommandOutcome outcome)
            throws IOException, InterruptedException, TimeoutException {
        List<ByteSink> out = new ArrayList<>(List.of(outcome.stdout));
        List<ByteSink> err = new ArrayList<>(List.of(outcome.stderr));
        for (Directive field : command.fields()) {
            if (field.keyword().checksStream()) {
                ExpectationCheck check =
                        new ExpectationCheck(field, field.keyword().checksStdout() ? outcome.stdout : outcome.stderr);
                (field.keyword().checksStdout() ? out : err).add(check);
                outcome.checks.add(check);
            }
        }
        List<String> words = new ArrayList<>(command.words());
        words.set(0, ExecutableLookup.word(words.get(0), settings));
        settings.listener().beforeCommand(command.commandLine(), Optional.empty());
        Process process = ProcessTree.start(settings.process(words).redirectInput(EMPTY_INPUT));
        new OutputPump(process).run(ByteSink.all(out), ByteSink.all(err), () -> false, outcome.deadline);
        outcome.status = process.exitValue();
    }
}
