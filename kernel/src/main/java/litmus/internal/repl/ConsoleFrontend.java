package litmus.internal.repl;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import litmus.internal.report.Palette;
import litmus.internal.report.PlainTable;
import litmus.internal.report.Visible;
import litmus.internal.session.Frontend;
import litmus.result.Status;
import litmus.session.CellError;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** Shows a session's events as text. */
final class ConsoleFrontend implements Frontend {
    private static final String ERASE_LINE = "\r\033[K";

    private final Console console;
    private final Palette palette;
    private final boolean isTerminal;

    private final List<String> input = new ArrayList<>();
    private boolean midLine;

    /** The id of the display or run whose one line can still be written over. */
    private @Nullable String overwritableId;

    private boolean overwritableIsProgress;

    private final Executor betweenEntries;
    private volatile boolean isBetweenEntries;

    ConsoleFrontend(Console console, Palette palette, Executor betweenEntries) {
        this.betweenEntries = betweenEntries;

        this.console = console;
        this.palette = palette;
        this.isTerminal = console.width() > 0;
    }

    /** A line of progress cannot be written over while the next entry is being typed. */
    @Override
    public Optional<Executor> whenIdle() {
        return Optional.of(work -> betweenEntries.execute(() -> {
            isBetweenEntries = true;
            try {
                work.run();
            } finally {
                isBetweenEntries = false;
            }
        }));
    }

    @Override
    public boolean isLive() {
        return isTerminal;
    }

    @Override
    public synchronized void show(Event event) {
        if (event instanceof Event.Output output) {
            endOverwritableLine();
            console.print(output.text(), output.isError());
            midLine = output.text().isEmpty() ? midLine : !output.text().endsWith("\n");
        } else if (event instanceof Event.Notice notice) {
            printLines(notice.text(), false);
        } else if (event instanceof Event.Value value) {
            printLines((console.width() > 0 ? palette.faint("==> ") : "") + plain(value.data()), false);
        } else if (event instanceof Event.Display display) {
            String text = plain(display.data());
            if (text.length() < console.width() && !text.contains("\n")) {
                overwrite(display.id(), text, false);
            } else {
                printLines(text, false);
            }
        } else if (event instanceof Event.Progress progress && console.width() > 0 && !isBetweenEntries) {
            String text = progress.done() + "/" + progress.total() + " " + Visible.line(progress.running());
            overwrite(
                    progress.tableId(),
                    palette.faint(text.substring(0, Math.min(text.length(), console.width() - 1))),
                    true);
        } else if (event instanceof Event.Table table && !table.isUpdate()) {
            printLines(PlainTable.of(table.rows(), palette), false);
        } else if (event instanceof Event.ReplaceCell replacement) {
            printLines(replacement.text(), false);
        }
    }

    @Override
    public Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        synchronized (this) {
            endOverwritableLine();
            midLine = console.width() == 0 && (midLine || !prompt.isEmpty());
        }
        try {
            Optional<String> line = console.readLine(prompt, cancelled);
            line.ifPresent(input::add);
            return line;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return Optional.empty();
        }
    }

    /** The lines that the user's code has read since the last call. */
    List<String> takeInput() {
        List<String> lines = List.copyOf(input);
        input.clear();
        return lines;
    }

    /** Shows the entry's error, unless that is only that tests are red, which their table has said. */
    synchronized void endEntry(Optional<CellError> error) {
        if (error.isPresent() && error.get().kind() != CellError.Kind.RED_TESTS) {
            List<String> lines = new ArrayList<>(error.get().lines());
            lines.set(0, palette.status(Status.ERROR, lines.get(0)));
            printLines(String.join("\n", lines), true);
        } else if (console.width() > 0) {
            startLine();
        }
    }

    private static String plain(Map<String, String> data) {
        return data.getOrDefault("text/plain", data.keySet().toString());
    }

    private void overwrite(String id, String line, boolean isProgress) {
        if (!id.equals(overwritableId)) {
            startLine();
        }
        console.print(ERASE_LINE + line, false);
        overwritableId = id;
        overwritableIsProgress = isProgress;
    }

    private void printLines(String text, boolean isError) {
        startLine();
        console.print(text.endsWith("\n") ? text : text + "\n", isError);
    }

    private void startLine() {
        endOverwritableLine();
        if (midLine) {
            console.print("\n", false);
            midLine = false;
        }
    }

    /** Ends the line that could be written over: progress is erased, and a display is kept. */
    private void endOverwritableLine() {
        if (overwritableId != null) {
            console.print(overwritableIsProgress ? ERASE_LINE : "\n", false);
            overwritableId = null;
        }
    }
}
