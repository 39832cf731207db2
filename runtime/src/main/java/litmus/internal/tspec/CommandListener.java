package litmus.internal.tspec;

import java.util.Optional;

/** Is told of each command of a command test, just before it runs. */
public interface CommandListener {
    /** {@code shell} is the one that will run the command, unless that is a program by itself. */
    void beforeCommand(String command, Optional<ProcessHandle> shell);

    /** Puts it in force for the whole JVM. */
    static void install(CommandListener listener) {
        CommandRunner.listener = listener;
    }
}
