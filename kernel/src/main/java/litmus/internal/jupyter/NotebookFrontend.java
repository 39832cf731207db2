package litmus.internal.jupyter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import litmus.internal.session.Frontend;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** Sends what the session shows to the cell that ran last, and asks that cell's front end for input. */
final class NotebookFrontend implements Frontend {
    private final List<Event> beforeFirstCell = new ArrayList<>();
    private final TableCells tableCells = new TableCells();
    private volatile boolean isBetweenCells;
    private volatile @Nullable OutputMessages outputs;
    private volatile @Nullable InputRequests input;

    private final Executor betweenRequests;
    private volatile Runnable onTablesChanged = () -> {};

    NotebookFrontend(Executor betweenRequests) {
        this.betweenRequests = betweenRequests;
    }

    void onTablesChanged(Runnable action) {
        onTablesChanged = action;
    }

    /** Sends output to {@code next} from now on, even what a background thread prints after the cell has ended. */
    synchronized void redirectTo(OutputMessages next, @Nullable InputRequests nextInput) {
        outputs = next;
        input = nextInput;
        beforeFirstCell.forEach(next::show);
        beforeFirstCell.clear();
    }

    TableCells tableCells() {
        return tableCells;
    }

    /** Runs tests that no cell has asked for, and whose progress therefore belongs under none. */
    <T> T withoutProgress(Supplier<T> work) {
        isBetweenCells = true;
        try {
            return work.get();
        } finally {
            isBetweenCells = false;
        }
    }

    @Override
    public synchronized void show(Event event) {
        if (isBetweenCells && event instanceof Event.Progress) {
            return;
        }
        if (outputs == null) {
            beforeFirstCell.add(event);
        } else {
            outputs.show(event);
        }
    }

    @Override
    public Optional<Executor> whenIdle() {
        return Optional.of(betweenRequests);
    }

    @Override
    public void tablesChanged() {
        onTablesChanged.run();
    }

    @Override
    public boolean isLive() {
        OutputMessages current = outputs;
        return current != null && current.isLive();
    }

    @Override
    public Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        InputRequests current = input;
        return current == null ? Frontend.super.readLine(prompt, cancelled) : current.readLine(prompt, cancelled);
    }
}
