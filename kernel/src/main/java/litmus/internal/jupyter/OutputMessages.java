package litmus.internal.jupyter;

import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.bundle.DisplayBundles;
import litmus.result.Location;
import litmus.session.Event;

/** Turns a session's events into iopub messages, as the outputs of one execute request. */
final class OutputMessages {
    // Some front ends remember display ids across a restart, after which the session counts from the start again.
    private static final String TABLE_PREFIX =
            "litmus-" + ProcessHandle.current().pid() + "-";
    private static final Map<String, String> BLANK = Map.of(MimeBundles.PLAIN, "");

    private final IopubPublisher iopub;
    private final TableCells tableCells;
    private final JupyterRequest request;
    private final int count;
    private final Location cell;
    private final boolean isSilent;
    private final boolean isNotebook;
    private final boolean isLive;
    private final Set<String> inProgress = new LinkedHashSet<>();
    private Optional<String> newText = Optional.empty();
    private Map<String, String> value = Map.of();

    OutputMessages(
            IopubPublisher iopub,
            TableCells tableCells,
            JupyterRequest request,
            int count,
            int number,
            boolean isSilent) {
        this.cell = Location.inCell(number, 1);
        this.tableCells = tableCells;
        this.iopub = iopub;
        this.request = request;
        this.count = count;
        this.isSilent = isSilent;
        this.isNotebook = request.cellId().isPresent();
        // nbval would compare a progress line with the saved table, so it gets none. It is recognised, like nbconvert,
        // by sending no cell id and allowing no input.
        this.isLive = isNotebook || request.flag("allow_stdin", false);
    }

    synchronized void show(Event event) {
        if (event instanceof Event.Output output) {
            stream(output.isError() ? "stderr" : "stdout", output.text());
        } else if (event instanceof Event.Notice notice) {
            stream("stdout", notice.text() + "\n");
        } else if (event instanceof Event.Value result) {
            value = result.data();
            publish(
                    "execute_result",
                    Map.of("execution_count", count, "data", MimeBundles.onWire(value), "metadata", Map.of()));
        } else if (event instanceof Event.Display display) {
            display(display.id(), display.data(), display.isUpdate());
        } else if (event instanceof Event.Progress progress) {
            if (isLive && !isSilent) {
                String id = TABLE_PREFIX + progress.tableId();
                display(progressId(id), DisplayBundles.progress(progress), !inProgress.add(id));
            }
        } else if (event instanceof Event.Table table) {
            table(table);
        } else if (event instanceof Event.ReplaceCell replacement) {
            // Keep only the last: JupyterLab uses just one payload, and --fix with --record rewrites the cell twice.
            newText = Optional.of(replacement.text());
        }
    }

    /** Clears the progress of runs that ended without a table. */
    synchronized void finish() {
        inProgress.forEach(id -> display(progressId(id), BLANK, true));
        inProgress.clear();
    }

    /** Whether somebody watches the output as it comes, as opposed to a tool such as nbconvert that stores it. */
    boolean isLive() {
        return isLive;
    }

    synchronized Map<String, String> value() {
        return value;
    }

    /** The text that the cell has asked to be given. */
    synchronized Optional<String> newText() {
        return newText;
    }

    void publish(String type, Map<String, ?> content) {
        if (!isSilent) {
            iopub.publish(request, type, content);
        }
    }

    private void table(Event.Table table) {
        String id = TABLE_PREFIX + table.id();
        boolean hadProgress = inProgress.remove(id);
        if (hadProgress && !isNotebook) {
            display(progressId(id), BLANK, true);
        }
        Location under = tableCells.placeOf(table.id(), cell, request.cellId());
        display(
                id,
                DisplayBundles.table(under, table.rows(), table.isUpdate()),
                table.isUpdate() || (hadProgress && isNotebook));
    }

    // A console ignores updates, so there the table must be an output of its own.
    private String progressId(String tableId) {
        return isNotebook ? tableId : tableId + "-progress";
    }

    private void stream(String name, String text) {
        publish("stream", Map.of("name", name, "text", text));
    }

    private void display(String id, Map<String, String> data, boolean isUpdate) {
        Map<String, ?> content =
                Map.of("data", MimeBundles.onWire(data), "metadata", Map.of(), "transient", Map.of("display_id", id));
        if (isUpdate) {
            // Even a silent request may not leave an earlier table green.
            iopub.publish(request, "update_display_data", content);
        } else {
            publish("display_data", content);
        }
    }
}
