package litmus.internal.workerclient;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import litmus.internal.session.Frontend;
import litmus.session.Event;

/** All events reach the front end through this. It batches printed text, and drops the middle of a very long output. */
public final class OutputLimiter {
    /** How much is kept at each end of a cell's output. */
    private static final int KEPT_CHARACTERS = 5_000_000;

    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(50);

    private final Frontend frontend;
    private final StringBuilder batch = new StringBuilder();
    private final Deque<Event.Output> tail = new ArrayDeque<>();
    private boolean batchIsError;
    private long batchStart;
    private int headLength;
    private long tailLength;
    private long omitted;

    public OutputLimiter(Frontend frontend) {
        this.frontend = frontend;
    }

    public synchronized void show(Event event) {
        if (!(event instanceof Event.Output output)) {
            flush();
            frontend.show(event);
            return;
        }
        String text = output.text();
        int room = wholeCharacters(text, Math.min(text.length(), KEPT_CHARACTERS - headLength));
        headLength = room < text.length() ? KEPT_CHARACTERS : headLength + room;
        addToBatch(output.isError(), text.substring(0, room));
        if (room < text.length()) {
            tail.add(new Event.Output(output.isError(), text.substring(room)));
            tailLength += text.length() - room;
            trimTail();
        }
    }

    /** Shows the output that was held back, and resets the limit for the next cell. */
    public synchronized void endCell() {
        if (omitted > 0) {
            addToBatch(
                    false,
                    String.format(
                            Locale.ROOT, "\n… %,d characters left out, as a cell shows at most 10 MB …\n", omitted));
        }
        tail.forEach(output -> addToBatch(output.isError(), output.text()));
        flush();
        tail.clear();
        headLength = 0;
        tailLength = 0;
        omitted = 0;
    }

    /** Called often, from another thread. */
    public synchronized void tick() {
        if (System.nanoTime() - batchStart > BATCH_NANOS) {
            flush();
        }
    }

    Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        synchronized (this) {
            flush();
        }
        return frontend.readLine(prompt, cancelled);
    }

    private void trimTail() {
        while (tailLength > KEPT_CHARACTERS) {
            Event.Output oldest = tail.removeFirst();
            int length = oldest.text().length();
            int cut = tailLength - KEPT_CHARACTERS >= length
                    ? length
                    : wholeCharacters(oldest.text(), (int) (tailLength - KEPT_CHARACTERS) + 1);
            if (cut < length) {
                tail.addFirst(new Event.Output(oldest.isError(), oldest.text().substring(cut)));
            }
            tailLength -= cut;
            omitted += cut;
        }
    }

    private static int wholeCharacters(String text, int length) {
        return length > 0 && length < text.length() && Character.isLowSurrogate(text.charAt(length))
                ? length - 1
                : length;
    }

    private void addToBatch(boolean isError, String text) {
        if (text.isEmpty()) {
            return;
        }
        if (isError != batchIsError) {
            flush();
        }
        batchStart = batch.isEmpty() ? System.nanoTime() : batchStart;
        batchIsError = isError;
        batch.append(text);
    }

    private void flush() {
        if (!batch.isEmpty()) {
            String text = batch.toString();
            batch.setLength(0);
            batch.trimToSize();
            frontend.show(new Event.Output(batchIsError, text));
        }
    }
}
