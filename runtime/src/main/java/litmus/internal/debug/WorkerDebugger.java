package litmus.internal.debug;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import litmus.internal.display.Displays;
import litmus.internal.step.Steps;
import litmus.internal.value.Traces;
import org.jspecify.annotations.Nullable;

/** The debugger of one worker, from the time it is turned on until it is turned off. It serves the host's requests. */
public final class WorkerDebugger {
    private final DebugTarget target;
    private final Inspector inspector;
    private final Suspension suspension;
    private final FrameEvaluator evaluator;
    private final StopRules rules;
    /** Answers while no thread is stopped. */
    private final ExecutorService idle = Executors.newSingleThreadExecutor(WorkerDebugger::ownThread);

    public WorkerDebugger(DebugTarget target) {
        this.target = target;
        this.inspector = new Inspector(target);
        this.suspension = new Suspension(target, this::answer);
        this.evaluator = new FrameEvaluator(target, suspension::isAllowed);
        this.rules = new StopRules(target, evaluator, inspector, suspension);
        Steps.add(rules);
    }

    /** Returns at once. */
    public void serve(DebugRequest request) {
        if (request instanceof DebugRequest.Configure settings) {
            inspector.follow(settings.variables());
            evaluator.follow(settings.variables());
            rules.follow(settings);
        } else if (request instanceof DebugRequest.Pause) {
            rules.pause();
        } else if (request instanceof DebugRequest.EndCell) {
            suspension.endCell();
            rules.endCell();
            evaluator.forgetConditions();
        } else if (request instanceof DebugRequest.Compiled compiled) {
            evaluator.take(compiled);
        } else if (request instanceof DebugRequest.Detach) {
            suspension.close();
            Steps.remove(rules);
            idle.shutdown();
            evaluator.close();
        } else if (!suspension.offer(request) && request instanceof DebugRequest.Question question) {
            idle.execute(() -> answerUnstopped(question));
        }
    }

    /** The cell is being interrupted, so stopped code ends where it is. */
    public void interrupt() {
        suspension.interrupt();
    }

    static Thread ownThread(Runnable work) {
        Thread thread = new Thread(work, "litmus-debugger");
        thread.setDaemon(true);
        return thread;
    }

    /** In turn, as a thread may have stopped since the question came. */
    private void answerUnstopped(DebugRequest.Question question) {
        while (!suspension.offer(question)) {
            if (suspension.tryInTurn(() -> {
                if (question instanceof DebugRequest.ListVariables list && list.reference() == 0) {
                    inspector.clear();
                }
                answer(question);
            })) {
                return;
            }
        }
    }

    private void answer(DebugRequest.Question question) {
        DebugReply.Answer answer;
        try {
            answer = answerTo(question);
        } catch (FrameEvaluator.NoValue e) {
            answer = DebugReply.Answer.failed(question.id(), String.valueOf(e.getMessage()));
        } catch (RuntimeException | LinkageError | VirtualMachineError e) {
            // Whatever goes wrong here must not reach the user's code.
            answer = DebugReply.Answer.failed(question.id(), Traces.headline(e));
        }
        target.post(answer);
    }

    private DebugReply.Answer answerTo(DebugRequest.Question question) throws FrameEvaluator.NoValue {
        if (question instanceof DebugRequest.Evaluate evaluate) {
            PausedFrame frame = inspector
                    .frame(evaluate.frame())
                    .orElseThrow(
                            () -> new FrameEvaluator.NoValue("Code can be evaluated only in a call that is stopped."));
            return DebugReply.Answer.of(
                    question.id(), List.of(inspector.result(evaluator.evaluate(frame, evaluate.code()))));
        } else if (question instanceof DebugRequest.Render render) {
            Map<String, @Nullable Object> all = inspector.allIn(render.frame());
            Map<String, String> display = all.containsKey(render.name())
                    ? evaluator.limited(() -> Displays.renderResult(all.get(render.name())))
                    : Map.of();
            return new DebugReply.Answer(question.id(), List.of(), display, "");
        }
        return DebugReply.Answer.of(question.id(), inspector.list(((DebugRequest.ListVariables) question).reference()));
    }
}
