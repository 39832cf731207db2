package litmus.grade;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.sandbox.Answer;
import litmus.sandbox.Box;
import litmus.sandbox.Setup;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.Definition;

/**
 * One submission put to an exam's tests. When a step spoils its session, as by eating its memory, the rest go on in a
 * fresh one without it.
 */
final class Sitting {
    private static final int CELLS_OF_TIME = 5;
    private static final Duration LEAST_TIME = Duration.ofMinutes(5);

    private final Setup setup;
    private final Exam exam;
    private final Work work;
    private final Map<TestKey, Outcome> outcomes = new LinkedHashMap<>();
    private final Map<String, CellError> errors = new LinkedHashMap<>();
    private final Set<String> leftOut;
    private final Set<String> provided = new HashSet<>();
    private final Set<String> begun = new HashSet<>();
    private final long start = System.nanoTime();
    private final Predicate<TestKey> wanted;
    private final Function<Set<String>, Vocabulary> vocabulary;

    /** {@code sawHidden} if hidden code had entered the session, so that anything in the result may tell of it. */
    record Outcome(TestResult result, boolean sawHidden) {}

    private record Pending(Step step, List<TestKey> keys) {}

    /** {@code vocabulary} is asked once the submission's code has run, with the names that it declared. */
    Sitting(Setup setup, Exam exam, Work work, Function<Set<String>, Vocabulary> vocabulary) {
        this(setup, exam, work, vocabulary, key -> true, new HashSet<>());
    }

    private Sitting(
            Setup setup,
            Exam exam,
            Work work,
            Function<Set<String>, Vocabulary> vocabulary,
            Predicate<TestKey> wanted,
            Set<String> leftOut) {
        this.setup = setup;
        this.exam = exam;
        this.work = work;
        this.vocabulary = vocabulary;
        this.wanted = wanted;
        this.leftOut = leftOut;
    }

    /** For some tests of another exam. It does not wait again for the student's cells that never end. */
    Sitting again(Exam other, Predicate<TestKey> tests) {
        Set<String> stuck = work.steps().stream()
                .map(Step::id)
                .filter(leftOut::contains)
                .collect(Collectors.toCollection(HashSet::new));
        return new Sitting(setup, other, work, vocabulary, tests, stuck);
    }

    Sitting run() throws IOException {
        boolean isDone = false;
        while (!isDone) {
            int settled = outcomes.size() + leftOut.size();
            try (Box box = Box.open(setup)) {
                isDone = runWork(box) && runExam(box);
            } catch (Box.Lost lost) {
                errors.put("session", crash(lost, Location.UNKNOWN));
            }
            // A session that is lost with no step to blame would be lost again.
            isDone |= outcomes.size() + leftOut.size() == settled;
        }
        return this;
    }

    /** In the order in which the tests first ran. */
    Map<TestKey, Outcome> outcomes() {
        return outcomes;
    }

    /** What the submission's own cells declared. */
    Set<String> provided() {
        return provided;
    }

    List<CellError> errorsOfWork() {
        return errorsOf(work.steps());
    }

    List<CellError> errorsOfExam() {
        return errorsOf(exam.steps());
    }

    private List<CellError> errorsOf(List<Step> steps) {
        return steps.stream()
                .flatMap(step -> Stream.ofNullable(errors.get(step.id())))
                .toList();
    }

    /** False if the session is spoilt. */
    private boolean runWork(Box box) throws Box.Lost, IOException {
        prepare(box, exam.imports().stream().map(text -> "import " + text + ";").toList());
        int failedCell = -1;
        for (Step step : work.steps()) {
            if (begun.add(step.id()) && isOutOfTime()) {
                leftOut.add(step.id());
                String message = "The cells above took too long together, so this did not run.";
                errors.put(
                        step.id(),
                        new CellError(
                                CellError.Kind.TIMEOUT,
                                "Timeout",
                                message,
                                step.cell().start(),
                                List.of()));
            }
            if (step.origin() != failedCell) {
                if (!leftOut.contains(step.id()) && evaluate(box, step).isEmpty()) {
                    return false;
                }
                // As in a notebook, an error ends its cell.
                failedCell = errors.containsKey(step.id()) || leftOut.contains(step.id()) ? step.origin() : failedCell;
            }
        }
        List<Definition> definitions = box.definitions();
        definitions.stream()
                .filter(definition -> definition.kind() != Definition.Kind.IMPORT)
                .forEach(definition -> provided.add(definition.name()));
        prepare(box, Handover.cells(definitions, exam, vocabulary.apply(provided), work.loadsFiles()));
        return true;
    }

    /** Without this, a thousand slow cells would hold up the class. */
    private boolean isOutOfTime() {
        Duration cell = setup.session().cellTimeout();
        Duration limit = Collections.max(List.of(cell.multipliedBy(CELLS_OF_TIME), LEAST_TIME));
        return !cell.isZero() && Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0;
    }

    private boolean runExam(Box box) throws IOException {
        Map<TestKey, Integer> repeats = new HashMap<>();
        List<Pending> waiting = new ArrayList<>();
        boolean sawHidden = false;
        for (Step step : exam.steps()) {
            if (leftOut.contains(step.id())
                    || (!step.standsInFor().isEmpty() && provided.containsAll(step.standsInFor()))) {
                continue;
            }
            sawHidden |= step.isHidden();
            Optional<List<TestInfo>> declared = evaluate(box, step);
            if (declared.isEmpty()) {
                return false;
            }
            List<TestKey> keys = declared.get().stream()
                    .map(test -> new TestKey(
                            step.origin(),
                            test,
                            repeats.merge(new TestKey(step.origin(), test, 0), 1, Integer::sum) - 1))
                    .toList();
            Pending pending = new Pending(step, keys);
            if (keys.stream().anyMatch(key -> wanted.test(key) && !outcomes.containsKey(key))
                    && !test(box, pending, sawHidden)) {
                return false;
            }
            if (keys.stream().anyMatch(this::waits)) {
                waiting.add(pending);
            }
        }
        // A test may stand above its helper.
        for (Pending pending : waiting) {
            if (!test(box, pending, sawHidden)) {
                return false;
            }
        }
        return true;
    }

    /** The tests that the step declared, or nothing if it spoilt the session. */
    private Optional<List<TestInfo>> evaluate(Box box, Step step) throws IOException {
        try {
            Answer answer = box.evaluate(step.cell());
            errors.remove(step.id());
            answer.error().ifPresent(error -> errors.put(step.id(), error));
            if (answer.isSpoilt()
                    || answer.error()
                            .filter(error -> error.kind() == CellError.Kind.TIMEOUT)
                            .isPresent()) {
                leftOut.add(step.id());
            }
            return answer.isSpoilt() ? Optional.empty() : Optional.of(answer.declared());
        } catch (Box.Lost lost) {
            errors.put(step.id(), crash(lost, step.cell().start()));
            leftOut.add(step.id());
            return Optional.empty();
        }
    }

    private boolean test(Box box, Pending pending, boolean sawHidden) throws IOException {
        List<TestInfo> tests = pending.keys().stream().map(TestKey::test).toList();
        List<TestResult> results;
        boolean isSound = false;
        try {
            Answer answer = box.run(pending.step().cell(), tests);
            results = answer.results();
            isSound = !answer.isSpoilt();
        } catch (Box.Lost lost) {
            results = tests.stream()
                    .map(test -> TestResult.error(
                            test, List.of(Failure.of("crash", String.valueOf(lost.getMessage()), test.location()))))
                    .toList();
        }
        for (int at = 0; at < Math.min(tests.size(), results.size()); at++) {
            TestKey key = pending.keys().get(at);
            Outcome earlier = outcomes.get(key);
            if (earlier == null || (waits(key) && !earlier.result().equals(results.get(at)))) {
                outcomes.put(key, new Outcome(results.get(at), sawHidden));
            }
        }
        return isSound;
    }

    private boolean waits(TestKey key) {
        Outcome outcome = outcomes.get(key);
        return outcome != null && outcome.result().status() == Status.WAITING;
    }

    private static void prepare(Box box, List<String> cells) throws Box.Lost, IOException {
        for (String text : cells) {
            box.evaluate(new Cell(text, Location.inFile("the master", 1), Optional.empty()));
        }
    }

    private static CellError crash(Box.Lost lost, Location place) {
        return new CellError(CellError.Kind.EXIT, "Crash", String.valueOf(lost.getMessage()), place, List.of());
    }
}
