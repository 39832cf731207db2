package litmus.jupyter;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.session.Door;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** Sends what the session shows to the cell that ran last, and asks that cell's front end for input. */
final class NotebookDoor implements Door {
    private final List<Event> beforeFirstCell = new ArrayList<>();
    private @Nullable Outputs outputs;
    private volatile @Nullable Keyboard keyboard;

    /** Output goes here from now on, also when a background thread prints after the cell has ended. */
    synchronized void direct(Outputs next, @Nullable Keyboard nextKeyboard) {
        outputs = next;
        keyboard = nextKeyboard;
        beforeFirstCell.forEach(next::show);
        beforeFirstCell.clear();
    }

    @Override
    public synchronized void show(Event event) {
        if (outputs == null) {
            beforeFirstCell.add(event);
        } else {
            outputs.show(event);
        }
    }

    @Override
    public Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        Keyboard current = keyboard;
        return current == null ? Door.super.readLine(prompt, cancelled) : current.readLine(prompt, cancelled);
    }
}
