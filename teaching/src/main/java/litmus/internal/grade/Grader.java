package litmus.internal.grade;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.assignment.FailingMaster;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.intake.Submission;
import litmus.internal.isolation.Permits;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.repair.BrokenCode;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.sandbox.StudentRights;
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

    private final MasterTests visibleTests;
    private final ReservedNames reservedNames;
    private final BestRun bestRun;
    private final WrittenTestGrader writtenTests;
    /** The master's own tests, and then those that students write. */
    private final Rubric rubric;

    private final Rubric ofMastersTests;
    private final Set<TestKey> needHiddenData;
    private final List<String> permits;
    private final List<String> skipped;

    /** The result of one submission: its marks for the teacher, and its feedback for the student. */
    record Graded(Marks marks, Feedback feedback) {}

    /** Grades the master itself, which finds the tests and shows that none of them is red. */
    Grader(Master master, MasterTests allTests, SandboxSettings given) throws IOException {

        visibleTests = MasterTests.withoutHidden(master);

        SubmissionCode mastersCode = SubmissionCode.of(
                allTests.copies().restore(master.cellsWithout(Region.Kind.HIDDEN_TESTS)),
                NotebookCell::source,
                allTests.reservedNames());
        List<String> shared = List.copyOf(allTests.reservedNames().sharedNames());
        SubmissionRun masterRun = new SubmissionRun(
                        given.with(new StudentRights(shared, List.of(), true, false)),
                        allTests,
                        mastersCode,
                        StepRepair.none(),
                        allTests.reservedNames()::allowing)
                .run();
        requirePassing(master, masterRun, given.data().hasHidden());
        permits = masterRun.permits();
        SandboxSettings settings = given.with(new StudentRights(shared, permits, false, false));
        reservedNames = allTests.reservedNames().allowing(masterRun.provided());
        writtenTests = new WrittenTestGrader(
                master, Solution.of(master, allTests, mastersCode, masterRun.provided()), settings);
        List<TestKey> keys = new ArrayList<>(masterRun.outcomes().tests());
        keys.addAll(writtenTests.tests());
        if (keys.isEmpty()) {
            throw new UnreadableFile(master.notebook().file(), "it has no tests, so there is nothing to grade.");
        }
        rubric = Rubric.of(keys, master, visibleTests);
        ofMastersTests = rubric.first(masterRun.outcomes().tests().size());
        bestRun = new BestRun(settings, allTests, reservedNames, new GivenCode(master, reservedNames), ofMastersTests);
        needHiddenData = given.data().hasHidden() ? redWithoutHiddenData(masterRun) : Set.of();
        skipped = ofMastersTests.items().stream()
                .filter(item -> masterRun.outcomes().of(item.key()).result().status() == Status.SKIPPED
                        && item.points().signum() > 0)
                .map(Rubric.Item::title)
                .toList();
    }

    private Set<TestKey> redWithoutHiddenData(SubmissionRun masterRun) throws IOException {
        CountedVerdicts without =
                masterRun.again(visibleTests, key -> true).run().outcomes();
        return without.tests().stream()
                .filter(key -> without.of(key).result().status().isRed())
                .collect(toSet());
    }

    /** What students' code may do because the solution does it, although it could forge a verdict that way. */
    List<String> riskyPermits() {
        return permits.stream().filter(Permits.RISKY::contains).toList();
    }

    Rubric rubric() {
        return rubric;
    }

    /** The tests whose points the master itself does not earn. */
    List<String> skipped() {
        return skipped;
    }

    Graded grade(Submission submission) throws IOException {
        BrokenCode syntaxErrors = new BrokenCode();
        StudentParts student;
        try {
            student = bestRun.read(submission, syntaxErrors);
        } catch (IOException damaged) {
            return unreadable(String.valueOf(damaged.getMessage()));
        } catch (StackOverflowError tooDeep) {
            return tooDeep(submission);
        }
        BestRun.Attempt best;
        try {
            best = bestRun.of(student, syntaxErrors);
        } catch (StackOverflowError tooDeep) {
            return tooDeep(submission);
        }
        SubmissionRun run = best.run();

        CountedVerdicts outcomes = run.outcomes();
        List<Marks.Verdict> verdicts = ofMastersTests.items().stream()
                .map(item -> Marks.Verdict.of(
                        best.broken().explain(outcomes.of(item.key()).result())))
                .toList();

        String remark = errorOutsideTests(run, verdicts)
                .or(() -> errorThatCostNothing(best, verdicts))
                .orElse("");
        List<TestResult> shown = new FeedbackFilter(
                        ofMastersTests, reservedNames.literalHints(), needHiddenData, outcomes)
                .results(run, visibleTests);
        List<TestResult> explained = IntStream.range(0, shown.size())
                .mapToObj(at -> best.broken()
                        .explain(
                                shown.get(at),
                                outcomes.of(rubric.items().get(at).key()).result()))
                .toList();
        List<Marks.Verdict> allVerdicts = new ArrayList<>(verdicts);
        List<TestResult> allShown = new ArrayList<>(explained);
        for (WrittenTestGrader.Graded written : writtenTests.grade(student.cells())) {
            allShown.add(rubric.items().get(allVerdicts.size()).label(written.result()));
            allVerdicts.add(Marks.Verdict.of(written.result()).withShare(written.share()));
        }
        return new Graded(new Marks(allVerdicts, remark), new Feedback(allShown, best.errors(), best.remarks()));
    }

    private static Optional<String> errorThatCostNothing(BestRun.Attempt attempt, List<Marks.Verdict> verdicts) {
        return attempt.broken().errors().stream()
                .findFirst()
                .filter(error ->
                        verdicts.stream().noneMatch(verdict -> verdict.status().isRed()))
                .map(error -> "No test is red, but the code does not compile at " + error.location() + ".");
    }

    /** A remark for the teacher if only the master's code outside its tests fails, which costs the student no points. */
    private static Optional<String> errorOutsideTests(SubmissionRun run, List<Marks.Verdict> verdicts) {
        return run.masterErrors().stream()
                .findFirst()
                .filter(error ->
                        verdicts.stream().noneMatch(verdict -> verdict.status().isRed()))
                .map(error -> "No test is red, but the master's code outside its tests fails at " + error.location()
                        + ". Put that code in a test if it should cost points.");
    }

    private Graded tooDeep(Submission submission) {
        return unreadable(submission.name() + ": its code is nested too deeply to read.");
    }

    private Graded unreadable(String why) {
        List<TestResult> results = rubric.items().stream()
                .map(item -> TestResult.notRun(
                        new TestInfo(item.title(), Tags.NONE, Location.UNKNOWN), Status.ERROR, Marks.UNREADABLE))
                .toList();
        return new Graded(
                new Marks(results.stream().map(Marks.Verdict::of).toList(), why),
                new Feedback(results, List.of(), List.of(why)));
    }

    private static void requirePassing(Master master, SubmissionRun masterRun, boolean hasHiddenData)
            throws UnreadableFile {
        List<TestResult> results = new ArrayList<>();
        masterRun
                .outcomes()
                .tests()
                .forEach(key -> results.add(masterRun.outcomes().of(key).result()));
        boolean isRed =
                Summary.of(results).failed() > 0 || !masterRun.masterErrors().isEmpty();

        if (isRed) {
            for (CellError error : Stream.concat(
                            masterRun.submissionErrors().stream(), masterRun.masterErrors().stream())
                    .toList()) {
                TestInfo cell = new TestInfo(error.location().sourceName(), Tags.NONE, error.location());
                results.add(
                        TestResult.error(cell, List.of(Failure.of(error.name(), error.message(), error.location()))));
            }
            throw new FailingMaster(
                    master.notebook().file() + " fails when it is graded itself, so nobody was graded. Its tests run"
                            + " after all of its plain cells, and can read only the files named with --data or --hidden-data."
                            + (hasHiddenData
                                    ? " A program can read only the hidden files that its command names, and a comparison with a hidden file needs a command of its own."
                                    : ""),
                    results);
        }
    }
}
