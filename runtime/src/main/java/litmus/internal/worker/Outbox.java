package litmus.internal.worker;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Utf8Decoder;

/** Sends replies and printed text to the host, in order, from a thread of its own. */
final class Outbox {
    /** A flood of output waits for the host once this many characters are unsent. */
    private static final int MAX_UNSENT = 1 << 20;

    /** In characters. Many short messages take the host as long as a few long ones, and a stop waits behind them. */
    private static final int COST_OF_MESSAGE = 256;

    private static final long BATCH_MILLIS = 2;
    /** How long an unfinished line is held back, because it may be the prompt for a read of input. */
    private static final long PROMPT_MILLIS = 100;

    private final Connection connection;
    private final List<Reply> replies = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private boolean textIsError;
    private boolean textIsBackground;
    private int unsent;
    private boolean urgent;
    private final List<CompletableFuture<Boolean>> awaited = new ArrayList<>();

    private record Batch(List<Reply> replies, List<CompletableFuture<Boolean>> awaited) {}

    Outbox(Connection connection) {
        this.connection = connection;
        new Thread(() -> WorkerExit.ifFails(this::sendForEver), "litmus-outbox").start();
    }

    synchronized void post(Reply reply) {
        awaitRoom();
        queueText(text.length());
        replies.add(reply);
        unsent += reply instanceof Reply.Displayed ? MAX_UNSENT / 16 : 0;
        urgent = true;
        notifyAll();
    }

    /** Answers a request at once, and not on the thread of plain code, which may be waiting for the host. */
    void postLines(int id, List<String> lines) {
        post(new Reply.Done(id, List.of(), Map.of("text/plain", String.join("\n", lines)), Optional.empty()));
    }

    /** As {@link #post}. The result completes once the host will get the reply even if this JVM crashes. */
    synchronized CompletableFuture<Boolean> deliver(Reply reply) {
        CompletableFuture<Boolean> sent = new CompletableFuture<>();
        post(reply);
        awaited.add(sent);
        return sent;
    }

    synchronized void postInputWanted() {
        String prompt = textIsError ? "" : text.substring(text.lastIndexOf("\n") + 1);
        text.setLength(text.length() - prompt.length());
        post(new Reply.InputWanted(prompt));
    }

    OutputStream stream(boolean isError, BooleanSupplier isBackground) {
        Utf8Decoder decoder = new Utf8Decoder();
        return new OutputStream() {
            @Override
            public void write(int b) {
                write(new byte[] {(byte) b}, 0, 1);
            }

            @Override
            public void write(byte[] bytes, int offset, int length) {
                if (FreshCopy.replayingOnThisThread() == null) {
                    print(isError, isBackground.getAsBoolean(), decoder.decode(bytes, offset, length));
                }
            }
        };
    }

    private synchronized void print(boolean isError, boolean isBackground, String more) {
        awaitRoom();
        if (isError != textIsError || isBackground != textIsBackground) {
            queueText(text.length());
            textIsError = isError;
            textIsBackground = isBackground;
        }
        text.append(more);
        if (unsent == 0 || more.endsWith("\n")) {
            notifyAll();
        }
        unsent += more.length();
    }

    private synchronized void awaitRoom() {
        try {
            while (unsent > MAX_UNSENT) {
                notifyAll();
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void queueText(int length) {
        if (length > 0) {
            replies.add(new Reply.Printed(textIsError, text.substring(0, length), textIsBackground));
            unsent += COST_OF_MESSAGE;
            text.delete(0, length);
        }
    }

    private void sendForEver() throws IOException, InterruptedException {
        while (true) {
            Batch batch = nextBatch();
            connection.send(batch.replies());
            batch.awaited().forEach(sent -> sent.complete(true));
            if (batch.replies().get(batch.replies().size() - 1) instanceof Reply.Printed) {
                pause();
            }
        }
    }

    /** Lets more text gather, unless something else must go. */
    private synchronized void pause() throws InterruptedException {
        long deadline = System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(BATCH_MILLIS);
        while (!urgent && unsent <= MAX_UNSENT && System.nanoTime() - deadline < 0) {
            wait(BATCH_MILLIS);
        }
    }

    private synchronized Batch nextBatch() throws InterruptedException {
        queueText(text.lastIndexOf("\n") + 1);
        while (replies.isEmpty()) {
            boolean holding = !text.isEmpty();
            if (unsent <= MAX_UNSENT) {
                wait(holding ? PROMPT_MILLIS : 0);
            }
            int lineEnd = text.lastIndexOf("\n") + 1;
            queueText(lineEnd == 0 && holding ? text.length() : lineEnd);
        }
        Batch batch = new Batch(List.copyOf(replies), List.copyOf(awaited));
        replies.clear();
        awaited.clear();
        unsent = text.length();
        urgent = false;
        notifyAll();
        return batch;
    }
}
