package litmus.internal.grade;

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
import litmus.internal.sandbox.Sandbox;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.session.Cell;
import litmus.internal.session.Definition;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * One submission, run against the master's tests. When a step or a test spoils its session, as by eating its memory, the rest go
 * on in a fresh one without it.
 */
final class SubmissionRun {
    private static final int CELLS_OF_TIME = 5;
    private static final Duration LEAST_TIME = Duration.ofMinutes(5);

    private final SandboxSettings setup;
    private final MasterTests masterTests;
    private final SubmissionCode work;
    private final Function<Set<String>, ReservedNames> reservedNames;
    private final Predicate<TestKey> wanted;
    private final StepFailures stepFailures;
    private final CountedVerdicts outcomes = new CountedVerdicts();
    private final Set<String> provided = new HashSet<>();
    private final Set<String> begun = new HashSet<>();
    private final long start = System.nanoTime();
    private Optional<CellError> lostBetweenSteps = Optional.empty();

    /** {@code reservedNames} is asked once the submission's code has run, with the names that it declared. */
    SubmissionRun(
            SandboxSettings setup,
            MasterTests masterTests,
            SubmissionCode work,
            Function<Set<String>, ReservedNames> reservedNames) {
        this(setup, masterTests, work, reservedNames, key -> true, new StepFailures());
    }

    private SubmissionRun(
            SandboxSettings setup,
            MasterTests masterTests,
            SubmissionCode work,
            Function<Set<String>, ReservedNames> reservedNames,
            Predicate<TestKey> wanted,
            StepFailures stepFailures) {
        this.setup = setup;
        this.masterTests = masterTests;
        this.work = work;
        this.reservedNames = reservedNames;
        this.wanted = wanted;
        this.stepFailures = stepFailures;
    }

    /** For some tests of another master. It does not wait again for the student's cells that never end. */
    SubmissionRun again(MasterTests other, Predicate<TestKey> tests) {
        return new SubmissionRun(setup, other, work, reservedNames, tests, stepFailures.keeping(work.steps()));
    }

    SubmissionRun run() throws IOException {
        boolean isDone = false;
        while (!isDone) {
            int before = progress();
            try (Sandbox sandbox = Sandbox.open(setup)) {
                isDone = runWork(sandbox) && new TestPhase(sandbox, stepFailures, outcomes).run(masterSteps(), wanted);
            } catch (Sandbox.Lost lost) {
                lostBetweenSteps = Optional.of(StepFailures.crash(lost, Location.UNKNOWN));
            }
            // A session that is lost with nothing to blame would be lost again.
            isDone |= progress() == before;
        }
        return this;
    }

    CountedVerdicts outcomes() {
        return outcomes;
    }

    /** What the submission's own cells declared. */
    Set<String> provided() {
        return provided;
    }

    List<CellError> errorsOfWork() {
        return Stream.concat(stepFailures.errorsOf(work.steps()).stream(), lostBetweenSteps.stream())
                .toList();
    }

    List<CellError> errorsOfExam() {
        return stepFailures.errorsOf(masterTests.steps());
    }

    private int progress() {
        return outcomes.progress() + stepFailures.countLeftOut();
    }

    /** False if the session is spoilt. */
    private boolean runWork(Sandbox sandbox) throws Sandbox.Lost, IOException {
        prepare(
                sandbox,
                masterTests.imports().stream()
                        .map(text -> "import " + text + ";")
                        .toList());
        int failedCell = -1;
        for (GradingStep step : work.steps()) {
            if (begun.add(step.id()) && isOutOfTime()) {
                String message = "The cells above took too long together, so this did not run.";
                Location place = step.cell().start();
                stepFailures.leaveOut(
                        step, new CellError(CellError.Kind.TIMEOUT, "Timeout", message, place, List.of()));
            }
            if (step.origin() != failedCell) {
                if (!stepFailures.isLeftOut(step)
                        && stepFailures.evaluate(sandbox, step).isEmpty()) {
                    return false;
                }
                // As in a notebook, an error ends its cell.
                failedCell = stepFailures.hasFailed(step) ? step.origin() : failedCell;
            }
        }
        List<Definition> definitions = sandbox.definitions();
        provided.clear();
        definitions.stream()
                .filter(definition -> definition.kind() != Definition.Kind.IMPORT)
                .forEach(definition -> provided.add(definition.name()));
        prepare(
                sandbox,
                NameRestoringCells.cells(definitions, masterTests, reservedNames.apply(provided), work.loadsFiles()));
        return true;
    }

    /** Without this, a thousand slow cells would hold up the class. */
    private boolean isOutOfTime() {
        Duration cell = setup.session().cellTimeout();
        Duration limit = Collections.max(List.of(cell.multipliedBy(CELLS_OF_TIME), LEAST_TIME));
        return !cell.isZero() && Duration.ofNanos(System.nanoTime() - start).compareTo(limit) > 0;
    }

    private List<GradingStep> masterSteps() {
        return masterTests.steps().stream()
                .filter(step -> !stepFailures.isLeftOut(step))
                .filter(step -> step.standsInFor().isEmpty() || !provided.containsAll(step.standsInFor()))
                .toList();
    }

    private static void prepare(Sandbox sandbox, List<String> cells) throws Sandbox.Lost, IOException {
        for (String text : cells) {
            sandbox.evaluate(new Cell(text, Location.inFile("the master", 1), Optional.empty()));
        }
    }
}
