package litmus.internal.grade;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.assignment.PartialCredit;
import litmus.internal.sandbox.Sandbox;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.session.Cell;
import litmus.internal.session.Definition;
import litmus.result.Location;
import litmus.session.CellError;

/**
 * One submission, run against the master's tests. If a step or a test makes the session unusable, as by using up its
 * memory, the rest continue in a new session without that step or test.
 */
final class SubmissionRun {
    private static final int TOTAL_CELL_TIMEOUTS = 5;
    private static final int MAX_SLIPS = 10;
    private static final Duration MIN_TOTAL_TIME = Duration.ofMinutes(5);

    private final SandboxSettings settings;
    private final MasterTests masterTests;
    private final SubmissionCode submission;
    private final StepRepair repair;
    private final Function<Set<String>, ReservedNames> reservedNames;
    private final Predicate<TestKey> wanted;
    private final StepFailures stepFailures;
    private final CountedVerdicts outcomes = new CountedVerdicts();
    private final Set<String> provided = new HashSet<>();
    private final Set<String> startedSteps = new HashSet<>();
    private final List<CellError> masterErrors = new ArrayList<>();
    private final long start = System.nanoTime();
    private List<String> advice = List.of();
    private List<String> permits = List.of();
    private Optional<CellError> lostBetweenSteps = Optional.empty();

    /** {@code reservedNames} is asked once the submission's code has run, with the names that it declared. */
    SubmissionRun(
            SandboxSettings settings,
            MasterTests masterTests,
            SubmissionCode submission,
            StepRepair repair,
            Function<Set<String>, ReservedNames> reservedNames) {
        this(settings, masterTests, submission, repair, reservedNames, key -> true, new StepFailures());
    }

    private SubmissionRun(
            SandboxSettings settings,
            MasterTests masterTests,
            SubmissionCode submission,
            StepRepair repair,
            Function<Set<String>, ReservedNames> reservedNames,
            Predicate<TestKey> wanted,
            StepFailures stepFailures) {
        this.settings = settings;
        this.masterTests = masterTests;
        this.submission = submission;
        this.repair = repair;
        this.reservedNames = reservedNames;
        this.wanted = wanted;
        this.stepFailures = stepFailures;
    }

    /**
     * A new run of the same submission against some of {@code other}, without hidden data. It skips the student's steps that this run left
     * out, such as those that never end.
     */
    SubmissionRun again(MasterTests other, Predicate<TestKey> tests) {
        return new SubmissionRun(
                settings.withoutHiddenData(),
                other,
                submission,
                repair,
                reservedNames,
                tests,
                stepFailures.copyLeftOut(submission.steps()));
    }

    SubmissionRun run() throws IOException {
        int end = masterTests.stages().lastEnd().orElse(-1);
        runSessions(wanted.and(key -> key.origin() > end));
        masterErrors.addAll(stepFailures.errorsOf(
                masterTests.steps().stream().filter(step -> step.origin() > end).toList()));
        if (end >= 0) {
            runStage(end);
        }
        return this;
    }

    /** Gives the graded cells down to {@code end} their verdicts, from the student's code above them. */
    private void runStage(int end) throws IOException {
        SubmissionRun stage = new SubmissionRun(
                        settings,
                        masterTests.upTo(end),
                        submission.only(masterTests.stages().above(end, submission.cells())),
                        repair.asItStands(),
                        reservedNames,
                        wanted,
                        stepFailures.copyLeftOut(submission.steps()))
                .run();
        outcomes.takeStage(end, stage.outcomes);
        masterErrors.addAll(0, stage.masterErrors);
        permits = Stream.concat(permits.stream(), stage.permits.stream())
                .distinct()
                .toList();
    }

    private void runSessions(Predicate<TestKey> tests) throws IOException {
        boolean isOnlyJava = Stream.concat(submission.steps().stream(), masterTests.steps().stream())
                .map(GradingStep::cell)
                .allMatch(Parts::isOnlyJava);
        boolean isDone = false;
        while (!isDone) {
            int before = progress();
            try (Sandbox sandbox = Sandbox.open(settings, isOnlyJava)) {
                isDone = runSubmission(sandbox)
                        && new TestPhase(sandbox, stepFailures, outcomes).run(masterSteps(), provided, tests);
                if (isDone && settings.rights().isLearning()) {
                    permits = sandbox.permits();
                    refusePartialCredit(sandbox);
                }
            } catch (Sandbox.Lost lost) {
                lostBetweenSteps = Optional.of(StepFailures.crash(lost, Location.UNKNOWN));
            }
            // Without a new verdict or a step to leave out, the next session would be lost in the same way.
            isDone |= progress() == before;
        }
    }

    /** For the master's own run, once the graded cells of this stage have run. */
    private void refusePartialCredit(Sandbox sandbox) throws Sandbox.Lost, IOException {
        int end = masterTests.stages().lastEnd().orElse(-1);
        for (GradingStep step : masterTests.steps()) {
            Optional<PartialCredit> credit = Optional.ofNullable(
                            masterTests.scoredCells().get(step.origin()))
                    .filter(scored -> step.origin() > end)
                    .flatMap(scored -> PartialCredit.in(scored.cell().marked()));
            if (credit.isPresent()
                    && sandbox.evaluate(credit.get().asTypeCheck()).error().isEmpty()) {
                throw credit.get().refusal();
            }
        }
    }

    CountedVerdicts outcomes() {
        return outcomes;
    }

    /** Those that the master's solution asked for. */
    List<String> permits() {
        return permits;
    }

    /** What the submission's own cells declared. */
    Set<String> provided() {
        return provided;
    }

    /** On what in the submission's code is no error, and looks like a mistake. */
    List<String> advice() {
        return advice;
    }

    List<CellError> submissionErrors() {
        return Stream.concat(stepFailures.errorsOf(submission.steps()).stream(), lostBetweenSteps.stream())
                .toList();
    }

    List<CellError> masterErrors() {
        return masterErrors;
    }

    private int progress() {
        return outcomes.progress() + stepFailures.countLeftOut() + repair.changes();
    }

    /** Runs the student's code. Returns false if it must run again in a new session. */
    private boolean runSubmission(Sandbox sandbox) throws Sandbox.Lost, IOException {
        prepare(
                sandbox,
                masterTests.imports().stream()
                        .map(text -> "import " + text + ";")
                        .toList());
        int failedCell = -1;
        for (GradingStep step : submission.steps()) {
            if (startedSteps.add(step.id()) && isOutOfTime()) {
                String message = "The cells above took too long together, so this did not run.";
                Location place = step.cell().start();
                stepFailures.leaveOut(
                        step, new CellError(CellError.Kind.TIMEOUT, "Timeout", message, place, List.of()));
            }
            // An error ends the statements of its cell. The student may have got past it, so the declarations count.
            if (step.origin() != failedCell || Parts.of(step.cell()).stream().noneMatch(Parts::isStatement)) {
                if (!stepFailures.isLeftOut(step)
                        && stepFailures.evaluate(sandbox, repair.current(step)).isEmpty()) {
                    return false;
                }
                failedCell = stepFailures.hasFailedRunning(step) ? step.origin() : failedCell;
            }
        }
        if (repair.repair(sandbox, submission.steps(), stepFailures)) {
            return false;
        }
        List<Definition> definitions = sandbox.definitions();
        // Taken before any of the master's code is there, so that they give nothing of it away.
        advice = Stream.concat(
                        definitions.stream()
                                .flatMap(definition -> definition.slips().stream())
                                .limit(MAX_SLIPS),
                        sandbox.remarks().stream())
                .toList();
        provided.clear();
        definitions.stream()
                .filter(definition -> definition.kind() != Definition.Kind.IMPORT)
                .forEach(definition -> provided.add(definition.name()));
        prepare(
                sandbox,
                NameRestoringCells.cells(
                        definitions, masterTests, reservedNames.apply(provided), submission.loadsFiles()));
        return true;
    }

    /** Limits the total time of a submission's cells, so that many slow ones cannot hold up the grading. */
    private boolean isOutOfTime() {
        Duration cell = settings.session().cellTimeout();
        Duration limit = Collections.max(List.of(cell.multipliedBy(TOTAL_CELL_TIMEOUTS), MIN_TOTAL_TIME));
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
