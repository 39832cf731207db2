package litmus.headless;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import litmus.notebook.NotebookCell;
import litmus.session.Door;
import litmus.session.Event;

/** The door of a headless run. It files each event under the cell that is running. */
final class Transcript implements Door {
    private final Consumer<String> progress;
    private final List<CellRun> cells = new ArrayList<>();
    private final Map<String, Set<CellRun>> showers = new HashMap<>();

    Transcript(Consumer<String> progress) {
        this.progress = progress;
    }

    synchronized CellRun begin(NotebookCell cell) {
        CellRun run = new CellRun(cell);
        cells.add(run);
        progress.accept("cell " + cell.number());
        return run;
    }

    synchronized List<CellRun> cells() {
        return List.copyOf(cells);
    }

    @Override
    public synchronized void show(Event event) {
        if (event instanceof Event.Progress step) {
            progress.accept(step.done() + "/" + step.total() + " " + step.running());
        } else if (event instanceof Event.Display display && display.isUpdate()) {
            showers.getOrDefault(display.id(), Set.of()).forEach(cell -> cell.update(display));
        } else if (event instanceof Event.Table table && table.isUpdate()) {
            showers.getOrDefault(table.id(), Set.of()).forEach(cell -> cell.update(table));
        } else if (!cells.isEmpty()) {
            CellRun current = cells.get(cells.size() - 1);
            current.add(event);
            String id = event instanceof Event.Display display
                    ? display.id()
                    : event instanceof Event.Table table ? table.id() : "";
            if (!id.isEmpty()) {
                showers.computeIfAbsent(id, key -> new HashSet<>()).add(current);
            }
        }
    }
}
