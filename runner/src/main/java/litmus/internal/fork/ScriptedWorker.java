package litmus.internal.fork;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.IntSupplier;
import litmus.internal.session.MagicCall;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.NeedsOwnWorker;
import litmus.internal.workerclient.Shortcut;
import litmus.internal.workerclient.WorkerHandle;
import litmus.internal.workerclient.WorkerSupply;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for a session's worker. It runs nothing, says that all plain code went well, and gives each test a result that it was
 * told. A session that does anything which a {@link Playback} could not repeat gets a {@link NeedsOwnWorker}.
 */
public final class ScriptedWorker implements WorkerSupply, WorkerHandle {
    private final Map<TestInfo, Playback.Outcome> outcomes;
    private final IntSupplier cell;
    private final List<RequestRecording.Entry> entries = new ArrayList<>();
    private Consumer<Reply> session = reply -> {};
    private @Nullable SessionOptions options;

    /**
     * @param outcomes any other test fails, since a red test is run again in all the cases that a green one is, and in more
     * @param cell tells which cell is running
     */
    public ScriptedWorker(Map<TestInfo, Playback.Outcome> outcomes, IntSupplier cell) {
        this.outcomes = outcomes;
        this.cell = cell;
    }

    public RequestRecording recording() {
        return new RequestRecording(requireNonNull(options), entries);
    }

    @Override
    public WorkerHandle start(SessionOptions given, Consumer<Reply> replies) {
        options = given;
        session = replies;
        return this;
    }

    @Override
    public void beforeMagic(MagicCall call) {
        if (!Shortcut.RECORDING.allows(call)) {
            throw new NeedsOwnWorker(call.name());
        }
    }

    /** The set-up of a fresh copy is left out of the recording, as it changes nothing in the session. */
    @Override
    public void send(Request request) {
        if (!Shortcut.RECORDING.allows(request)) {
            throw new NeedsOwnWorker(request.getClass().getName());
        } else if (request instanceof Request.RunTests run) {
            List<Request.TestToRun> judged = run.tests().stream()
                    .filter(test -> test.environment() != Request.TestEnvironment.COPY_SET_UP)
                    .toList();
            note(new Request.RunTests(judged, run.timeoutMillis(), false, false), 0);
            run.tests().forEach(this::answer);
        } else if (request instanceof Request.RunCode code) {
            note(request, code.id());
            answer(code.id(), code.entries().size());
        } else if (request instanceof Request.FindBusyThreads find) {
            // So that the recording has the wait, which is short where there is no such thread.
            session.accept(new Reply.Done(find.id(), List.of(), Map.of("text/plain", "true"), Optional.empty()));
        } else if (request instanceof Request.Replay replay) {
            answer(replay.id(), 1);
        } else if (request instanceof Request.CopyVariable copy) {
            answer(copy.id(), 1);
        } else if (request instanceof Request.TakeUsedFiles take) {
            // They matter only to a test that runs again.
            answer(take.id(), 0);
        } else if (request instanceof Request.TakeOtherNames take) {
            answer(take.id(), 0);
        } else if (!(request instanceof Request.OpenCopy || request instanceof Request.CloseCopy)) {
            int id = idOfQuestion(request);
            note(request, id);
            if (id != 0) {
                answer(id, 0);
            }
        }
    }

    /** Of one to which the usual answer is empty, or 0 for a request that gets no answer. */
    private static int idOfQuestion(Request request) {
        if (request instanceof Request.ListMisnamedTypes question) {
            return question.id();
        } else if (request instanceof Request.ListUsedLibraries question) {
            return question.id();
        } else if (request instanceof Request.LeftStreamsRedirected question) {
            return question.id();
        } else if (request instanceof Request.AwaitUnjoinedThreads question) {
            return question.id();
        }
        return 0;
    }

    private void note(Request request, int id) {
        entries.add(new RequestRecording.Entry(request, id, cell.getAsInt()));
    }

    private void answer(int id, int steps) {
        session.accept(new Reply.Done(id, Collections.nCopies(steps, 0.0), Map.of(), Optional.empty()));
    }

    private void answer(Request.TestToRun test) {
        Playback.Outcome outcome = outcomes.getOrDefault(
                test.info(),
                new Playback.Outcome(TestResult.notRun(test.info(), Status.FAILED, ""), List.of(), List.of()));
        session.accept(new Reply.Tested(test.id(), outcome.result(), false, "", List.of(), Optional.empty()));
        outcome.lateFailures().forEach(failure -> session.accept(new Reply.LateFailure(test.id(), failure)));
    }

    @Override
    public void drainNativeOutput() {}

    @Override
    public boolean couldNotStart() {
        return false;
    }

    @Override
    public boolean isGone() {
        return false;
    }

    @Override
    public void awaitExit() {}

    @Override
    public int end() {
        return 0;
    }
}
