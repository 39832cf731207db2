package litmus.internal.grade;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.sandbox.Sandbox;
import litmus.internal.sandbox.SandboxOutcome;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.session.CellError;

/** What went wrong with the steps of a {@link SubmissionRun}, and which of them no later session tries again. */
final class StepFailures {
    private final Map<String, CellError> errors = new HashMap<>();
    private final Set<String> leftOut = new HashSet<>();

    /** Evaluates a step. Gives the tests that it declared, by number, or empty if it made the session unusable. */
    Optional<Map<Integer, TestInfo>> evaluate(Sandbox sandbox, GradingStep step) throws IOException {
        try {
            SandboxOutcome answer = sandbox.evaluate(step.cell());
            errors.compute(step.id(), (id, earlier) -> answer.error().orElse(null));
            if (answer.isUnusable()
                    || answer.error()
                            .filter(error -> error.kind() == CellError.Kind.TIMEOUT)
                            .isPresent()) {
                leftOut.add(step.id());
            }
            return answer.isUnusable() ? Optional.empty() : Optional.of(answer.declared());
        } catch (Sandbox.Lost lost) {
            leaveOut(step, crash(lost, step.cell().start()));
            return Optional.empty();
        }
    }

    void leaveOut(GradingStep step, CellError why) {
        errors.put(step.id(), why);
        leftOut.add(step.id());
    }

    boolean isLeftOut(GradingStep step) {
        return leftOut.contains(step.id());
    }

    int countLeftOut() {
        return leftOut.size();
    }

    /** False for a step that only did not compile. */
    boolean hasFailedRunning(GradingStep step) {
        return isLeftOut(step)
                || errorsOf(List.of(step)).stream().anyMatch(error -> error.kind() != CellError.Kind.COMPILE);
    }

    List<CellError> errorsOf(List<GradingStep> steps) {
        return steps.stream()
                .flatMap(step -> Stream.ofNullable(errors.get(step.id())))
                .toList();
    }

    /** A copy for a new run of the submission, which knows only which of these steps are left out. */
    StepFailures copyLeftOut(List<GradingStep> steps) {
        StepFailures kept = new StepFailures();
        steps.stream().filter(this::isLeftOut).forEach(step -> kept.leftOut.add(step.id()));
        return kept;
    }

    static CellError crash(Sandbox.Lost lost, Location place) {
        return new CellError(CellError.Kind.EXIT, "Crash", String.valueOf(lost.getMessage()), place, List.of());
    }
}
