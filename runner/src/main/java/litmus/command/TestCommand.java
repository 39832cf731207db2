package litmus.command;

import java.util.function.Consumer;
import litmus.internal.command.TestSubcommand;
import litmus.report.Reporter;
import litmus.session.SessionOptions;
import picocli.CommandLine;

/**
 * {@code litmus test}, for a {@code main} of one's own:
 *
 * <pre>{@code
 * TestCommand command = new TestCommand()
 *         .withReporter("mine", new MyReporter())
 *         .withSession(session -> session.testTimeout(Duration.ofSeconds(5)));
 * System.exit(command.execute(args));
 * }</pre>
 */
public final class TestCommand {
    private final TestSubcommand command = new TestSubcommand();

    /** Adds a reporter that {@code -r name} chooses. Under the name {@code console} it is the default. */
    public TestCommand withReporter(String name, Reporter reporter) {
        command.addReporter(name, reporter);
        return this;
    }

    /** Changes each session's options, after the command line's have been applied. */
    public TestCommand withSession(Consumer<SessionOptions.Builder> change) {
        command.configureSessions(change);
        return this;
    }

    /** Parses the arguments, runs, and gives the exit status that {@code litmus test} would. */
    public int execute(String... args) {
        return commandLine().execute(args);
    }

    /** The parser, for a program that adds options of its own or takes the output. */
    public CommandLine commandLine() {
        return command.commandLine();
    }
}
