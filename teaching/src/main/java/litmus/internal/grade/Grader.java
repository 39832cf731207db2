package litmus.internal.grade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.assignment.FailingMaster;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.sandbox.SandboxSettings;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/** Marks submissions against one master. It may be used from several threads. */
final class Grader {
    /** Ways round the test library, which the sandbox does not close. */
    private static final Pattern TAMPERING = Pattern.compile(
            "\\blitmus\\s*\\.\\s*\\w|setAccessible|getDeclared(Field|Method)|Class\\s*\\.\\s*forName|\\bUnsafe\\b|/proc/");

    private final SandboxSettings setup;
    private final MasterTests whole;
    private final MasterTests visible;
    private final ReservedNames reservedNames;
    private final Rubric rubric;
    private final boolean masterTampers;
    private final List<String> skipped;

    /** The two accounts of one submission. */
    record Graded(Marks marks, Feedback feedback) {}

    /** Grades the master itself, which finds the tests and shows that none of them is red. */
    Grader(Master master, MasterTests whole, SandboxSettings setup) throws IOException {
        this.setup = setup;
        this.whole = whole;
        visible = MasterTests.visible(master);
        SubmissionCode own = SubmissionCode.of(
                master.notebook(),
                cell -> master.cells().get(cell.index()).without(Region.Kind.HIDDEN_TESTS),
                whole.reservedNames());
        SubmissionRun trial = new SubmissionRun(setup, whole, own, whole.reservedNames()::allowing).run();
        requirePassing(master, trial);
        reservedNames = whole.reservedNames().allowing(trial.provided());
        rubric = Rubric.of(trial.outcomes().tests(), master, visible);
        masterTampers = tampering(own).isPresent();
        skipped = rubric.items().stream()
                .filter(item -> trial.outcomes().of(item.key()).result().status() == Status.SKIPPED
                        && item.points().signum() > 0)
                .map(Rubric.Item::title)
                .toList();
    }

    Rubric rubric() {
        return rubric;
    }

    /** The tests whose points the master itself does not earn. */
    List<String> skipped() {
        return skipped;
    }

    Graded grade(Submission submission) throws IOException {
        SubmissionCode work;
        try {
            work = SubmissionCode.of(submission.read(), NotebookCell::source, reservedNames);
        } catch (UnreadableFile damaged) {
            return unread(String.valueOf(damaged.getMessage()));
        } catch (StackOverflowError tooDeep) {
            return unread(submission.name() + ": its code is nested too deeply to read.");
        }
        SubmissionRun submissionRun = new SubmissionRun(setup, whole, work, provided -> reservedNames).run();
        CountedVerdicts outcomes = submissionRun.outcomes();
        List<Marks.Verdict> verdicts = rubric.items().stream()
                .map(item -> Marks.Verdict.of(outcomes.of(item.key()).result()))
                .toList();
        List<CellError> errors = Stream.concat(work.faults().stream(), submissionRun.errorsOfWork().stream())
                .toList();
        String remark = tampering(work)
                .filter(found -> !masterTampers)
                .map(found -> "Its code says \"" + found + "\", which can get round tests. Read it.")
                .or(() -> unweighedError(submissionRun, verdicts))
                .orElse("");
        List<TestResult> shown =
                new FeedbackFilter(rubric, reservedNames.hints(), outcomes).results(submissionRun, visible);
        return new Graded(new Marks(verdicts, remark), new Feedback(shown, errors, work.remarks()));
    }

    /** A helper that the master calls outside its tests may hold checks, which no points hang on. */
    private static Optional<String> unweighedError(SubmissionRun submissionRun, List<Marks.Verdict> verdicts) {
        return submissionRun.errorsOfExam().stream()
                .findFirst()
                .filter(error ->
                        verdicts.stream().noneMatch(verdict -> verdict.status().isRed()))
                .map(error -> "No test is red, but the master's code outside its tests fails at " + error.location()
                        + ". Put that code in a test if it should cost points.");
    }

    private Graded unread(String why) {
        List<TestResult> results = rubric.items().stream()
                .map(item -> TestResult.notRun(
                        new TestInfo(item.title(), Tags.NONE, Location.UNKNOWN),
                        Status.ERROR,
                        "the file cannot be read"))
                .toList();
        return new Graded(
                new Marks(results.stream().map(Marks.Verdict::of).toList(), why),
                new Feedback(results, List.of(), List.of(why)));
    }

    private static Optional<String> tampering(SubmissionCode work) {
        return work.steps().stream()
                .flatMap(step -> TAMPERING.matcher(step.cell().text()).results())
                .map(MatchResult::group)
                .findFirst();
    }

    private static void requirePassing(Master master, SubmissionRun trial) throws UnreadableFile {
        List<TestResult> results = new ArrayList<>();
        trial.outcomes()
                .tests()
                .forEach(key -> results.add(trial.outcomes().of(key).result()));
        boolean isRed =
                Summary.of(results).failed() > 0 || !trial.errorsOfExam().isEmpty();
        if (!isRed && results.isEmpty()) {
            throw new UnreadableFile(master.notebook().file(), "it has no tests, so there is nothing to grade.");
        }
        if (isRed) {
            for (CellError error : Stream.concat(trial.errorsOfWork().stream(), trial.errorsOfExam().stream())
                    .toList()) {
                TestInfo cell = new TestInfo(error.location().sourceName(), Tags.NONE, error.location());
                results.add(
                        TestResult.error(cell, List.of(Failure.of(error.name(), error.message(), error.location()))));
            }
            throw new FailingMaster(
                    master.notebook().file() + " fails when it is graded itself, so nobody was graded. Its tests run"
                            + " after all of its plain cells, and can read only the files named with --data.",
                    results);
        }
    }
}
