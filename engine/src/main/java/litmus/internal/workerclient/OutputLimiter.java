package litmus.internal.workerclient;

import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import litmus.internal.session.Frontend;
import litmus.session.Event;

/** All events reach the front end through this. It batches printed text, and drops the middle of a flood. */
public final class OutputLimiter {
    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Frontend frontend;
    private final LongSupplier clock;
    private final OutputAllowance stored;
    private final LiveOutput live;
    private final StringBuilder batch = new StringBuilder();
    private boolean batchIsError;
    private long batchStart;
    private boolean isTestCell;

    public OutputLimiter(Frontend frontend) {
        this(frontend, System::nanoTime);
    }

    OutputLimiter(Frontend frontend, LongSupplier clock) {
        this.frontend = frontend;
        this.clock = clock;
        this.stored = new OutputAllowance(OutputAllowance.Limits.STORED, this::send, clock);
        this.live = new LiveOutput(this::send, clock);
    }

    /** Shows what a magic printed, or an event of Litmus's own, which is never left out. */
    public synchronized void show(Event event) {
        if (event instanceof Event.Output output) {
            print(output, false);
            return;
        }
        if (!(event instanceof Event.Progress)) {
            live.makeWay();
        }
        send(event);
    }

    synchronized void print(Event.Output output, boolean isBackground) {
        if (frontend.isLive()) {
            live.add(output, isBackground);
        } else {
            stored.add(output);
        }
    }

    synchronized void display(Event.Display display, boolean isBackground) {
        if (frontend.isLive()) {
            live.add(display, isBackground);
        } else {
            send(display);
        }
    }

    /** Until the next cell, a test cell's stderr is shown as stdout: nbgrader gives no marks to a cell with any stderr. */
    public synchronized void beginCell(boolean isTestCell) {
        this.isTestCell = isTestCell;
    }

    /** Shows the output that was held back, and resets the limit for the next cell. */
    public synchronized void endCell() {
        stored.finish();
        live.finish();
        flush();
    }

    /** Called often, from another thread. */
    public synchronized void tick() {
        live.tick();
        if (clock.getAsLong() - batchStart > BATCH_NANOS) {
            flush();
        }
    }

    boolean showsOnlyText() {
        return frontend.showsOnlyText();
    }

    Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        synchronized (this) {
            live.finish();
            flush();
        }
        return frontend.readLine(prompt, cancelled);
    }

    private void send(Event event) {
        if (!(event instanceof Event.Output output)) {
            flush();
            frontend.show(event);
            return;
        }
        if (output.isError() != batchIsError) {
            flush();
        }
        batchStart = batch.isEmpty() ? clock.getAsLong() : batchStart;
        batchIsError = output.isError();
        batch.append(output.text());
    }

    private void flush() {
        if (!batch.isEmpty()) {
            String text = batch.toString();
            batch.setLength(0);
            batch.trimToSize();
            frontend.show(new Event.Output(batchIsError && !isTestCell, text));
        }
    }
}
