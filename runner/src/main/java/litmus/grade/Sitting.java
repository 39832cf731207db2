package litmus.grade;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.result.Location;
import litmus.sandbox.Box;
import litmus.sandbox.Setup;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.Definition;

/**
 * One submission put to an exam's tests. When a step or a test spoils its session, as by eating its memory, the rest go
 * on in a fresh one without it.
 */
final class Sitting {
    private static final int CELLS_OF_TIME = 5;
    private static final Duration LEAST_TIME = Duration.ofMinutes(5);

    private final Setup setup;
    private final Exam exam;
    private final Work work;
    private final Function<Set<String>, Vocabulary> vocabulary;
    private final Predicate<TestKey> wanted;
    private final Mishaps mishaps;
    private final Outcomes outcomes = new Outcomes();
    private final Set<String> provided = new HashSet<>();
    private final Set<String> begun = new HashSet<>();
    private final long start = System.nanoTime();
    private Optional<CellError> lostBetweenSteps = Optional.empty();

    /** {@code vocabulary} is asked once the submission's code has run, with the names that it declared. */
    Sitting(Setup setup, Exam exam, Work work, Function<Set<String>, Vocabulary> vocabulary) {
        this(setup, exam, work, vocabulary, key -> true, new Mishaps());
    }

    private Sitting(
            Setup setup,
            Exam exam,
            Work work,
            Function<Set<String>, Vocabulary> vocabulary,
            Predicate<TestKey> wanted,
            Mishaps mishaps) {
        this.setup = setup;
        this.exam = exam;
        this.work = work;
        this.vocabulary = vocabulary;
        this.wanted = wanted;
        this.mishaps = mishaps;
    }

    /** For some tests of another exam. It does not wait again for the student's cells that never end. */
    Sitting again(Exam other, Predicate<TestKey> tests) {
        return new Sitting(setup, other, work, vocabulary, tests, mishaps.keeping(work.steps()));
    }

    Sitting run() throws IOException {
        boolean isDone = false;
        while (!isDone) {
            int before = progress();
            try (Box box = Box.open(setup)) {
                isDone = runWork(box) && new Round(box, mishaps, outcomes).run(examSteps(), wanted);
            } catch (Box.Lost lost) {
                lostBetweenSteps = Optional.of(Mishaps.crash(lost, Location.UNKNOWN));
            }
            // A session that is lost with nothing to blame would be lost again.
            isDone |= progress() == before;
        }
        return this;
    }

    Outcomes outcomes() {
        return outcomes;
    }

    /** What the submission's own cells declared. */
    Set<String> provided() {
        return provided;
    }

    List<CellError> errorsOfWork() {
        return Stream.concat(mishaps.errorsOf(work.steps()).stream(), lostBetweenSteps.stream())
                .toList();
    }

    List<CellError> errorsOfExam() {
        return mishaps.errorsOf(exam.steps());
    }

    private int progress() {
        return outcomes.progress() + mishaps.countLeftOut();
    }

    /** False if the session is spoilt. */
    private boolean runWork(Box box) throws Box.Lost, IOException {
        prepare(box, exam.imports().stream().map(text -> "import " + text + ";").toList());
        int failedCell = -1;
        for (Step step : work.steps()) {
            if (begun.add(step.id()) && isOutOfTime()) {
                String message = "The cells above took too long together, so this did not run.";
                Location place = step.cell().start();
                mishaps.leaveOut(step, new CellError(CellError.Kind.TIMEOUT, "Timeout", message, place, List.of()));
            }
            if (step.origin() != failedCell) {
                if (!mishaps.isLeftOut(step) && mishaps.evaluate(box, step).isEmpty()) {
                    return false;
                }
                // As in a notebook, an error ends its cell.
                failedCell = mishaps.hasFailed(step) ? step.origin() : failedCell;
            }
        }
        List<Definition> definitions = box.definitions();
        provided.clear();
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

    private List<Step> examSteps() {
        return exam.steps().stream()
                .filter(step -> !mishaps.isLeftOut(step))
                .filter(step -> step.standsInFor().isEmpty() || !provided.containsAll(step.standsInFor()))
                .toList();
    }

    private static void prepare(Box box, List<String> cells) throws Box.Lost, IOException {
        for (String text : cells) {
            box.evaluate(new Cell(text, Location.inFile("the master", 1), Optional.empty()));
        }
    }
}
