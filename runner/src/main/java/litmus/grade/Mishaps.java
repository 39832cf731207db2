package litmus.grade;

import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.sandbox.Answer;
import litmus.sandbox.Box;
import litmus.session.CellError;

/** What went wrong with a sitting's steps, and which of them no later session tries again. */
final class Mishaps {
    private final Map<String, CellError> errors = new HashMap<>();
    private final Set<String> leftOut = new HashSet<>();

    /** The tests that the step declared, by number, or nothing if it spoilt the session. */
    Optional<Map<Integer, TestInfo>> evaluate(Box box, Step step) throws IOException {
        try {
            Answer answer = box.evaluate(step.cell());
            errors.compute(step.id(), (id, earlier) -> answer.error().orElse(null));
            if (answer.isSpoilt()
                    || answer.error()
                            .filter(error -> error.kind() == CellError.Kind.TIMEOUT)
                            .isPresent()) {
                leftOut.add(step.id());
            }
            return answer.isSpoilt() ? Optional.empty() : Optional.of(answer.declared());
        } catch (Box.Lost lost) {
            leaveOut(step, crash(lost, step.cell().start()));
            return Optional.empty();
        }
    }

    void leaveOut(Step step, CellError why) {
        errors.put(step.id(), why);
        leftOut.add(step.id());
    }

    boolean isLeftOut(Step step) {
        return leftOut.contains(step.id());
    }

    int countLeftOut() {
        return leftOut.size();
    }

    boolean hasFailed(Step step) {
        return errors.containsKey(step.id()) || isLeftOut(step);
    }

    List<CellError> errorsOf(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> Stream.ofNullable(errors.get(step.id())))
                .toList();
    }

    /** For a new sitting, which leaves out the same of these steps. */
    Mishaps keeping(List<Step> steps) {
        Mishaps kept = new Mishaps();
        steps.stream().filter(this::isLeftOut).forEach(step -> kept.leftOut.add(step.id()));
        return kept;
    }

    static CellError crash(Box.Lost lost, Location place) {
        return new CellError(CellError.Kind.EXIT, "Crash", String.valueOf(lost.getMessage()), place, List.of());
    }
}
