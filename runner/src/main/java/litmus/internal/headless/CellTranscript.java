package litmus.internal.headless;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.ArrayNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.notebook.NotebookCell;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Row;
import litmus.result.Status;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;

/** What one cell showed, and how it ended. */
public final class CellTranscript {
    private final NotebookCell cell;
    private final List<Event> events = new ArrayList<>();
    private final Map<String, List<Row>> laterTables = new HashMap<>();
    private final Map<String, Event.Display> laterHeadings = new HashMap<>();
    private Optional<CellError> error = Optional.empty();

    CellTranscript(NotebookCell cell) {
        this.cell = cell;
    }

    public NotebookCell cell() {
        return cell;
    }

    public Optional<CellError> error() {
        return error;
    }

    void end(Optional<CellError> error) {
        this.error = error;
    }

    synchronized void add(Event event) {
        events.add(event);
    }

    /** A table's heading, whose id starts with the table's, stays as it first was, like the table. */
    synchronized void update(Event.Display update) {
        if (events.stream()
                .anyMatch(event ->
                        event instanceof Event.Table table && update.id().startsWith(table.id() + "-"))) {
            laterHeadings.put(update.id(), update);
            return;
        }
        events.replaceAll(
                event -> event instanceof Event.Display shown && shown.id().equals(update.id()) ? update : event);
    }

    synchronized void update(Event.Table update) {
        laterTables.put(update.id(), update.rows());
    }

    /** What its code printed, on both streams. */
    public synchronized String printed() {
        return printedIn(events);
    }

    /** The value of its last expression, as plain text. */
    public synchronized Optional<String> value() {
        return valueIn(events);
    }

    public static Optional<String> valueIn(List<Event> events) {
        return events.stream()
                .flatMap(event -> event instanceof Event.Value value
                        ? Stream.ofNullable(value.data().get("text/plain"))
                        : Stream.empty())
                .reduce((earlier, later) -> later);
    }

    synchronized List<Event> events() {
        return List.copyOf(events);
    }

    public static String printedIn(List<Event> events) {
        return events.stream()
                .map(event -> event instanceof Event.Output output ? output.text() : "")
                .collect(joining());
    }

    /**
     * The outputs in nbformat 4. Each table is as the cell first showed it, so a test fixed later still shows red here.
     */
    public synchronized ArrayNode outputs() {
        return SavedOutputs.of(events, error, cell);
    }

    /** The outputs as JupyterLab would save them, with each table as later cells updated it. */
    synchronized ArrayNode updatedOutputs() {
        List<Event> updated = new ArrayList<>(events);
        updated.replaceAll(event -> event instanceof Event.Table table
                ? new Event.Table(table.id(), laterTables.getOrDefault(table.id(), table.rows()), false)
                : event instanceof Event.Display display ? laterHeadings.getOrDefault(display.id(), display) : event);
        return SavedOutputs.of(updated, error, cell);
    }

    /** An error result if the cell's own code failed. Red tests do not count, as they have their own results. */
    Optional<TestResult> failure() {
        return error.filter(fault -> fault.kind() != CellError.Kind.RED_TESTS)
                .filter(fault -> !cell.mayFail()
                        || fault.kind() == CellError.Kind.TIMEOUT
                        || fault.kind() == CellError.Kind.INTERRUPTED
                        || fault.kind() == CellError.Kind.INTERNAL)
                .map(fault -> {
                    Location place = fault.location().equals(Location.UNKNOWN) ? cell.start() : fault.location();
                    Failure failure =
                            Failure.of(fault.name(), fault.message(), place).withTrace(fault.details());
                    TestInfo info = new TestInfo("cell " + cell.number(), Tags.NONE, cell.start());
                    return new TestResult(
                            info,
                            Status.ERROR,
                            "",
                            List.of(failure),
                            List.of(),
                            new Checks(0, 1),
                            List.of(),
                            printed(),
                            0);
                });
    }
}
