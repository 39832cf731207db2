package litmus.internal.repl;

import static java.util.Objects.requireNonNull;

import java.io.IOError;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.internal.assist.Assistant;
import litmus.internal.session.Session;
import org.jline.keymap.KeyMap;
import org.jline.reader.Binding;
import org.jline.reader.Buffer;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.Reference;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jspecify.annotations.Nullable;

/** A terminal, with JLine's editing, history and completion. */
final class TerminalConsole implements Console {
    private static final int INDENT = 4;

    private final Terminal terminal;
    private final Path history;
    private final Runnable interrupt;
    private final CancellableLineReader lines = new CancellableLineReader();
    private volatile @Nullable LineReader editor;

    TerminalConsole(Terminal terminal, Path history, Runnable interrupt) {
        this.terminal = terminal;
        this.history = history;
        this.interrupt = interrupt;
        terminal.handle(Terminal.Signal.INT, signal -> {
            // The terminal has echoed ^C.
            print("\n", false);
            interrupt.run();
        });
    }

    @Override
    public Optional<String> readEntry(Session session, int number) {
        LineReader reader = editor == null ? newEditor(session) : editor;
        editor = reader;
        try {
            return Optional.of(reader.readLine("litmus[" + number + "]> "));
        } catch (UserInterruptException discarded) {
            // Tests may be running for a file that was saved.
            interrupt.run();
            return Optional.of("");
        } catch (EndOfFileException | IOError ended) {
            return Optional.empty();
        }
    }

    @Override
    public Optional<String> readLine(String prompt, BooleanSupplier cancelled) throws InterruptedException {
        try {
            return lines.await(() -> readAnswer(prompt), cancelled);
        } finally {
            lines.abandon();
        }
    }

    private Optional<String> readAnswer(String prompt) {
        try {
            // A reader of its own, as an answer is not Java and has no place in the history.
            return Optional.of(plainReader().build().readLine(prompt.replace("%", "%%")));
        } catch (UserInterruptException stopped) {
            interrupt.run();
            return Optional.empty();
        } catch (EndOfFileException ended) {
            return Optional.empty();
        }
    }

    @Override
    public void print(String text, boolean isError) {
        LineReader reader = editor;
        if (reader != null && reader.isReading()) {
            reader.printAbove(text);
        } else {
            terminal.writer().print(text);
            terminal.flush();
        }
    }

    @Override
    public int width() {
        return terminal.getType().startsWith(Terminal.TYPE_DUMB) ? 0 : terminal.getWidth();
    }

    @Override
    public void close() {
        try {
            terminal.close();
        } catch (IOException hungUp) {
            // Then there is no terminal to restore.
        }
    }

    private LineReaderBuilder plainReader() {
        // Otherwise "!" recalls history and a backslash vanishes.
        return LineReaderBuilder.builder().terminal(terminal).option(LineReader.Option.DISABLE_EVENT_EXPANSION, true);
    }

    private LineReader newEditor(Session session) {
        EntryParser parser = new EntryParser(session);
        LineReader reader = plainReader()
                .parser(parser)
                .completer(parser)
                .history(new TolerantHistory(
                        cause -> print("The history is not kept in " + history + ": " + cause + "\n", true)))
                .variable(LineReader.HISTORY_FILE, history)
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "%P ...> ")
                .variable(LineReader.INDENTATION, INDENT)
                .option(LineReader.Option.INSERT_TAB, true)
                .option(LineReader.Option.HISTORY_REDUCE_BLANKS, false)
                .build();
        reader.getWidgets().put("explain", () -> {
            synchronized (session) {
                reader.printAbove(session.inspect(reader.getBuffer().toString(), EntryParser.cursor(reader))
                        .orElse("Nothing is known of this."));
            }
            return true;
        });
        reader.getWidgets().put("close-brace", () -> closeBrace(reader.getBuffer()));
        KeyMap<Binding> keys = requireNonNull(reader.getKeyMaps().get(LineReader.MAIN));
        keys.bind(new Reference("explain"), KeyMap.esc() + "[Z");
        // JLine's own keys take the spaces from before every closing bracket, even inside a string.
        keys.bind(new Reference("close-brace"), "}");
        keys.bind(new Reference(LineReader.SELF_INSERT), ")", "]");
        return reader;
    }

    private static boolean closeBrace(Buffer buffer) {
        String before = buffer.upToCursor();
        String line = before.substring(before.lastIndexOf('\n') + 1);
        if (line.isBlank() && line.length() >= INDENT && Assistant.openBraces(before) > 0) {
            buffer.backspace(INDENT);
        }
        buffer.write('}');
        return true;
    }
}
