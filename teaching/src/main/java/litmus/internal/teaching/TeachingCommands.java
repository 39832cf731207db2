package litmus.internal.teaching;

import litmus.internal.assignment.FailingMaster;
import litmus.internal.command.ExitStatus;
import litmus.internal.command.Terminal;
import picocli.CommandLine.Model.CommandSpec;

/** What {@code litmus assign} and {@code litmus grade} share. */
final class TeachingCommands {
    private TeachingCommands() {}

    /** Runs a command's work. A master that fails its own tests is a failure, where any other refusal is a misuse. */
    static int run(CommandSpec command, Terminal.Work work) throws InterruptedException {
        return Terminal.of(command).attempt(terminal -> {
            try {
                return work.run(terminal);
            } catch (FailingMaster red) {
                terminal.tell(String.valueOf(red.getMessage()));
                return ExitStatus.FAILED;
            }
        });
    }
}
