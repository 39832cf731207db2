package litmus.internal.workerclient;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Function;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.session.CellError;
import litmus.session.Event;
import org.jspecify.annotations.Nullable;

/** The replies that wait for the session's thread. It answers the worker's own questions, and keeps the rest until asked. */
final class ReplyInbox {
    private static final long POLL_MILLIS = 20;

    private final Consumer<Request> worker;
    private final OutputLimiter output;
    private final Cancellation cancellation;
    private final BlockingQueue<Reply> unread = new LinkedBlockingQueue<>();
    private final Map<Integer, Reply> answers = new HashMap<>();
    private final List<Reply.LateFailure> lateFailures = new ArrayList<>();

    Function<Reply.TestsWanted, Request.TestsRan> testRunner = wanted -> new Request.TestsRan(List.of(), "");

    @Nullable
    Function<String, Request.CodeRead> codeReader;

    ReplyInbox(Consumer<Request> worker, OutputLimiter output, Cancellation cancellation) {
        this.worker = worker;
        this.output = output;
        this.cancellation = cancellation;
    }

    /** Any thread may call this. Output is shown at once. */
    void add(Reply reply) {
        if (reply instanceof Reply.Printed printed) {
            output.print(new Event.Output(printed.isError(), printed.text()), printed.isBackground());
        } else if (reply instanceof Reply.Displayed shown) {
            output.display(new Event.Display(shown.id(), shown.data(), shown.isUpdate()), shown.isBackground());
        } else {
            unread.add(reply);
        }
    }

    /** The answer to one of these requests, if it has been read. */
    Optional<Reply> takeAnswer(Set<Integer> ids) {
        for (int id : answers.keySet()) {
            if (ids.contains(id)) {
                return Optional.of(requireNonNull(answers.remove(id)));
            }
        }
        return Optional.empty();
    }

    /** Reads one reply. False if none comes within a few milliseconds. */
    boolean serveNext() {
        try {
            Reply reply = unread.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
            if (reply != null) {
                serve(reply);
            }
            return reply != null;
        } catch (InterruptedException e) {
            cancellation.cancel(CellError.Kind.INTERRUPTED);
            return false;
        }
    }

    List<Reply.LateFailure> takeLateFailures() {
        for (Iterator<Reply> waiting = unread.iterator(); waiting.hasNext(); ) {
            if (waiting.next() instanceof Reply.LateFailure failure) {
                lateFailures.add(failure);
                waiting.remove();
            }
        }
        List<Reply.LateFailure> taken = List.copyOf(lateFailures);
        lateFailures.clear();
        return taken;
    }

    /** For when the worker is lost. */
    void keepOnlyLateFailures() {
        answers.clear();
        unread.removeIf(reply -> !(reply instanceof Reply.LateFailure));
    }

    private void serve(Reply reply) {
        if (reply instanceof Reply.Answer answer) {
            answers.put(answer.id(), answer);
        } else if (reply instanceof Reply.LateFailure failure) {
            lateFailures.add(failure);
        } else if (reply instanceof Reply.TestsWanted wanted) {
            worker.accept(testRunner.apply(wanted));
        } else if (reply instanceof Reply.CodeWanted wanted) {
            worker.accept(requireNonNull(codeReader).apply(wanted.name()));
        } else if (reply instanceof Reply.InputWanted wanted) {
            Optional<String> line =
                    cancellation.withTimeoutPaused(() -> output.readLine(wanted.prompt(), cancellation::isCancelled));
            if (!cancellation.isCancelled()) {
                worker.accept(new Request.InputLine(line));
            }
        }
    }
}
