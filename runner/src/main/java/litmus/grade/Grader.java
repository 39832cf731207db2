package litmus.grade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.assignment.Master;
import litmus.assignment.RedMaster;
import litmus.assignment.Region;
import litmus.notebook.NotebookCell;
import litmus.notebook.UnreadableFile;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.Summary;
import litmus.result.Tags;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.sandbox.Setup;
import litmus.session.CellError;

/** Marks submissions against one master. It may be used from several threads. */
final class Grader {
    /** Ways round the test library, which the sandbox does not close. */
    private static final Pattern TAMPERING = Pattern.compile(
            "\\blitmus\\s*\\.\\s*\\w|setAccessible|getDeclared(Field|Method)|Class\\s*\\.\\s*forName|\\bUnsafe\\b|/proc/");

    private final Setup setup;
    private final Exam whole;
    private final Exam visible;
    private final Vocabulary vocabulary;
    private final Rubric rubric;
    private final boolean masterTampers;
    private final List<String> skipped;

    /** The two accounts of one submission. */
    record Graded(Marks marks, Feedback feedback) {}

    /** Grades the master itself, which finds the tests and shows that none of them is red. */
    Grader(Master master, Exam whole, Setup setup) throws IOException {
        this.setup = setup;
        this.whole = whole;
        visible = Exam.visible(master);
        Work own = Work.of(
                master.notebook(),
                cell -> master.cells().get(cell.index()).without(Region.Kind.HIDDEN_TESTS),
                whole.vocabulary());
        Sitting trial = new Sitting(setup, whole, own, whole.vocabulary()::allowing).run();
        requirePassing(master, trial);
        vocabulary = whole.vocabulary().allowing(trial.provided());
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
        Work work;
        try {
            work = Work.of(submission.read(), NotebookCell::source, vocabulary);
        } catch (UnreadableFile damaged) {
            return unread(String.valueOf(damaged.getMessage()));
        } catch (StackOverflowError tooDeep) {
            return unread(submission.name() + ": its code is nested too deeply to read.");
        }
        Sitting sitting = new Sitting(setup, whole, work, provided -> vocabulary).run();
        Outcomes outcomes = sitting.outcomes();
        List<Marks.Verdict> verdicts = rubric.items().stream()
                .map(item -> Marks.Verdict.of(outcomes.of(item.key()).result()))
                .toList();
        List<CellError> errors = Stream.concat(work.faults().stream(), sitting.errorsOfWork().stream())
                .toList();
        String remark = tampering(work)
                .filter(found -> !masterTampers)
                .map(found -> "Its code says \"" + found + "\", which can get round tests. Read it.")
                .or(() -> unweighedError(sitting, verdicts))
                .orElse("");
        List<TestResult> shown = new Disclosure(rubric, vocabulary.hints(), outcomes).results(sitting, visible);
        return new Graded(new Marks(verdicts, remark), new Feedback(shown, errors, work.remarks()));
    }

    /** A helper that the master calls outside its tests may hold checks, which no points hang on. */
    private static Optional<String> unweighedError(Sitting sitting, List<Marks.Verdict> verdicts) {
        return sitting.errorsOfExam().stream()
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

    private static Optional<String> tampering(Work work) {
        return work.steps().stream()
                .flatMap(step -> TAMPERING.matcher(step.cell().text()).results())
                .map(MatchResult::group)
                .findFirst();
    }

    private static void requirePassing(Master master, Sitting trial) throws UnreadableFile {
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
            throw new RedMaster(
                    master.notebook().file() + " fails when it is graded itself, so nobody was graded. Its tests run"
                            + " after all of its plain cells, and can read only the files named with --data.",
                    results);
        }
    }
}
