package litmus.internal.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import litmus.internal.report.Palette;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Session;
import litmus.internal.setup.Sessions;
import litmus.result.Summary;
import litmus.session.CellError;
import litmus.session.SessionOptions;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jline.terminal.spi.SystemStream;
import org.jline.terminal.spi.TerminalProvider;
import org.jline.utils.Signals;
import org.jspecify.annotations.Nullable;

/** Reads, evaluates and prints until the input ends. */
public final class Prompt {
    private static final int FAILED = 1;
    private static final int NOT_STARTED = 2;

    private final ExitMagic exit = new ExitMagic();
    private final SaveMagic save = new SaveMagic();
    private final EditMagic edit = new EditMagic();
    private volatile @Nullable Session session;
    private int entryCount;
    private boolean anyFailed;

    private Prompt() {}

    /**
     * At this process's terminal. Returns the exit status.
     *
     * @param firstEntries evaluated before any is read
     */
    public static int atTerminal(
            SessionOptions.Builder options, List<String> firstEntries, Path history, Palette palette)
            throws IOException, InterruptedException {
        Prompt prompt = new Prompt();
        Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(UTF_8)
                .build();
        try (Console console = new TerminalConsole(terminal, history, prompt::interrupt)) {
            console.print(
                    palette.faint("Litmus on Java " + Runtime.version().feature()
                                    + ". /help lists the commands, and /exit leaves.")
                            + "\n",
                    false);
            return prompt.run(options, firstEntries, console, palette, false);
        }
    }

    /** Returns the exit status, which is 1 if an entry failed or a test is left red. */
    public static int piped(
            SessionOptions.Builder options,
            List<String> firstEntries,
            InputStream in,
            PrintStream out,
            PrintStream err,
            Palette palette)
            throws InterruptedException {
        Prompt prompt = new Prompt();
        if (inputIsTerminal()) {
            // As in "litmus repl | tee log", where Ctrl-C must not cost the session either.
            Signals.register("INT", prompt::interrupt);
        }
        return prompt.run(options, firstEntries, new PipedConsole(in, out, err), palette, true);
    }

    /** An entry that calls a magic with one word, whatever is in that. */
    public static String entry(String magic, String word) {
        return magic + " \"" + word.replace("\"", "\"'\"'\"") + "\"";
    }

    /** Whether a person is typing, wherever the output goes. */
    public static boolean inputIsTerminal() {
        return isTerminal(SystemStream.Input);
    }

    public static boolean outputIsTerminal() {
        return isTerminal(SystemStream.Output);
    }

    private static boolean isTerminal(SystemStream stream) {
        List<TerminalProvider> providers = TerminalBuilder.builder().getProviders(null, new IllegalStateException());
        return !providers.isEmpty() && providers.get(0).isSystemStream(stream);
    }

    /** With {@code failuresSetStatus}, a failed entry or a red test makes the exit status 1. */
    private int run(
            SessionOptions.Builder options,
            List<String> firstEntries,
            Console console,
            Palette palette,
            boolean failuresSetStatus)
            throws InterruptedException {
        ConsoleFrontend frontend = new ConsoleFrontend(console, palette, this::runBetweenEntries);
        try (Session opened =
                Sessions.open(options.audience(SessionOptions.Audience.PROMPT), frontend, edit, save, exit)) {
            session = opened;
            firstEntries.forEach(entry -> evaluate(entry, opened, frontend));
            while (!exit.isRequested()) {
                Optional<String> text = console.readEntry(opened, entryCount + 1);
                if (text.isEmpty()) {
                    break;
                }
                evaluate(text.get(), opened, frontend);
            }
            if (!failuresSetStatus) {
                opened.interrupt();
            }
            synchronized (opened) {
                session = null;
            }
            return exit.status()
                    .orElse(
                            failuresSetStatus
                                            && (anyFailed
                                                    || Summary.of(opened.results())
                                                                    .failed()
                                                            > 0)
                                    ? FAILED
                                    : 0);
        } catch (CellFailure refused) {
            frontend.endEntry(Optional.of(refused.error()));
            return NOT_STARTED;
        }
    }

    private void evaluate(String text, Session opened, ConsoleFrontend frontend) {
        if (!text.isBlank()) {
            Cell cell = Cell.of(text, ++entryCount);
            Optional<CellError> error;
            synchronized (opened) {
                error = opened.evaluate(cell);
            }
            save.recordInput(cell, frontend.takeInput());
            anyFailed |= error.filter(found -> found.kind() != CellError.Kind.RED_TESTS)
                    .isPresent();
            frontend.endEntry(error);
            edit.takeEntry().ifPresent(edited -> evaluate(edited, opened, frontend));
        }
    }

    private void runBetweenEntries(Runnable work) {
        Session open = session;
        if (open != null) {
            synchronized (open) {
                if (session != null) {
                    work.run();
                }
            }
        }
    }

    private void interrupt() {
        Session running = session;
        if (running != null) {
            running.interrupt();
        }
    }
}
