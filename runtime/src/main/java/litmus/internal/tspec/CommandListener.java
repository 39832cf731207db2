package litmus.internal.tspec;

import java.util.Optional;

/** Is told of each command of a command test, just before it runs. */
public interface CommandListener {
    CommandListener NONE = (command, shell) -> {};

    /** {@code shell} is the one that will run the command, unless that is a program by itself. */
    void beforeCommand(String command, Optional<ProcessHandle> shell);
}
