package litmus.internal.headless;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Frontend;
import litmus.session.Event;

/** The front end of a headless run. It files each event under the cell that is running. */
final class RecordingFrontend implements Frontend {
    private final Consumer<String> progress;
    private final boolean showsOnlyText;
    private final List<CellTranscript> cells = new ArrayList<>();
    private final Map<String, Set<CellTranscript>> cellsByDisplayId = new HashMap<>();

    RecordingFrontend(Consumer<String> progress, boolean showsOnlyText) {
        this.showsOnlyText = showsOnlyText;
        this.progress = progress;
    }

    synchronized CellTranscript begin(NotebookCell cell) {
        CellTranscript run = new CellTranscript(cell);
        cells.add(run);
        progress.accept("cell " + cell.number());
        return run;
    }

    synchronized int cellCount() {
        return cells.size();
    }

    synchronized List<CellTranscript> cells() {
        return List.copyOf(cells);
    }

    @Override
    public boolean showsOnlyText() {
        return showsOnlyText;
    }

    @Override
    public synchronized void show(Event event) {
        if (event instanceof Event.Progress step) {
            progress.accept(step.done() + "/" + step.total() + " " + step.running());
        } else if (event instanceof Event.Display display && display.isUpdate()) {
            cellsByDisplayId.getOrDefault(display.id(), Set.of()).forEach(cell -> cell.update(display));
        } else if (event instanceof Event.Table table && table.isUpdate()) {
            cellsByDisplayId.getOrDefault(table.id(), Set.of()).forEach(cell -> cell.update(table));
        } else if (!cells.isEmpty()) {
            CellTranscript current = cells.get(cells.size() - 1);
            current.add(event);
            String id = event instanceof Event.Display display
                    ? display.id()
                    : event instanceof Event.Table table ? table.id() : "";
            if (!id.isEmpty()) {
                cellsByDisplayId.computeIfAbsent(id, key -> new HashSet<>()).add(current);
            }
        }
    }
}
