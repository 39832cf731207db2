package litmus.internal.strum;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.session.CellFailure;
import litmus.internal.session.Session;
import litmus.internal.setup.SessionCells;
import litmus.internal.setup.Sessions;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** Runs a notebook's other cells, without their tests. The session starts with the first. */
final class PlainCells implements AutoCloseable {
    private static final Duration CELL_TIMEOUT = Duration.ofMinutes(10);

    private final Path file;
    private final Queue<Event> shown = new ConcurrentLinkedQueue<>();
    private @Nullable Session session;

    PlainCells(Path file) {
        this.file = file;
    }

    /** Returns what the cell showed. Throws if it fails, as the commands after it would be judged, or recorded, on what it did not finish. */
    List<Event> run(NotebookCell cell) throws UnreadableFile {
        shown.clear();
        Optional<CellError> error;
        try {
            error = session().evaluate(SessionCells.of(cell));
        } catch (CellFailure badSetting) {
            throw new UnreadableFile(file, badSetting.error().message());
        }
        if (error.isPresent() && error.get().kind() != CellError.Kind.RED_TESTS && !cell.mayFail()) {
            throw new UnreadableFile(
                    file,
                    "cell " + cell.number() + " failed, so the commands after it did not run.\n"
                            + String.join("\n", error.get().lines()));
        }
        return List.copyOf(shown);
    }

    @Override
    public void close() {
        if (session != null) {
            session.close();
        }
    }

    private Session session() {
        if (session == null) {
            SessionOptions.Builder options = SessionOptions.builder()
                    .directory(SpecFiles.folder(file))
                    .audience(SessionOptions.Audience.HEADLESS)
                    .mode(SessionOptions.Mode.DEFERRED)
                    .cellTimeout(CELL_TIMEOUT);
            session = Sessions.open(options, shown::add);
        }
        return session;
    }
}
