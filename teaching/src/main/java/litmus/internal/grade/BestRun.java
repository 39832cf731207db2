package litmus.internal.grade;

import java.io.IOException;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.intake.Submission;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.repair.BrokenCode;
import litmus.internal.repair.SyntaxRepair;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.source.Part;
import litmus.result.Status;
import litmus.session.CellError;

/** Runs a submission as it stands, and in each of its {@link SecondReadings} while that may gain points. */
final class BestRun {
    private final SandboxSettings settings;
    private final MasterTests tests;
    private final ReservedNames reservedNames;
    private final GivenCode given;
    private final Rubric rubric;

    /** One reading of a submission, run against all tests. */
    record Attempt(SubmissionCode code, SubmissionRun run, BrokenCode broken, List<String> remarks) {
        /** Without those of cells that only reached what stands in for a compile error. */
        List<CellError> errors() {
            return Stream.of(
                            code.faults().stream(),
                            broken.errors().stream(),
                            run.submissionErrors().stream()
                                    .filter(error -> error.kind() == CellError.Kind.COMPILE
                                            || !broken.hasStubAt(error.location())))
                    .flatMap(errors -> errors)
                    .sorted(Comparator.comparingInt(
                                    (CellError error) -> error.location().cell())
                            .thenComparing(error -> error.location().file())
                            .thenComparingInt(error -> error.location().line()))
                    .toList();
        }
    }

    BestRun(SandboxSettings settings, MasterTests tests, ReservedNames reservedNames, GivenCode given, Rubric rubric) {
        this.settings = settings;
        this.tests = tests;
        this.reservedNames = reservedNames;
        this.given = given;
        this.rubric = rubric;
    }

    /** Runs nothing yet. The message of a fault is for the student. */
    StudentParts read(Submission submission, BrokenCode broken) throws IOException {
        List<NotebookCell> cells =
                tests.copies().restore(submission.cells((text, start) -> SyntaxRepair.of(text, start, broken)));
        return StudentParts.of(
                given.addTo(WrapperClasses.open(cells, given), !submission.isNotebook()),
                NotebookCell::source,
                reservedNames);
    }

    Attempt of(StudentParts student, BrokenCode syntaxErrors) throws IOException {
        List<Part> asWritten = student.toRun();
        Attempt best = attempt(student, asWritten, asWritten, syntaxErrors);
        List<Part> current = asWritten;
        for (UnaryOperator<List<Part>> reading :
                new SecondReadings(student, given, reservedNames, best.broken().errors()).all()) {
            List<Part> parts = earned(best).compareTo(rubric.maximum()) < 0 ? reading.apply(current) : current;
            if (!parts.equals(current)) {
                Attempt other = attempt(student, asWritten, parts, syntaxErrors);
                int gain = earned(other).compareTo(earned(best));
                // A reading that gains nothing by itself may do so together with a later one.
                current = gain >= 0 ? parts : current;
                best = gain > 0 ? other : best;
            }
        }
        return best;
    }

    private Attempt attempt(StudentParts student, List<Part> asWritten, List<Part> parts, BrokenCode syntaxErrors)
            throws IOException {
        SubmissionCode code = SubmissionCode.of(student, parts, reservedNames);
        BrokenCode broken = syntaxErrors.copy();
        SubmissionRun run = new SubmissionRun(
                        settings,
                        tests,
                        code,
                        new StepRepair(broken, this::comesWithTheTests),
                        provided -> reservedNames)
                .run();
        if (!broken.errors().isEmpty()) {
            Stream.concat(
                            parts.stream().filter(part -> part.kind() == Part.Kind.VARIABLE),
                            tests.steps().stream()
                                    .flatMap(step -> Parts.of(step.cell()).stream())
                                    .filter(Parts::isDeclaration))
                    .forEach(part -> broken.addDependence(part.declaredNames(), Parts.mentionedNames(part)));
        }
        List<String> remarks = Stream.of(SecondReadings.remarks(asWritten, parts), code.remarks(), run.advice())
                .flatMap(List::stream)
                .toList();
        return new Attempt(code, run, broken, remarks);
    }

    /** Any other name of the tests' is closed to a student's code, and so is a slip there. */
    private boolean comesWithTheTests(String id) {
        String name = Symbols.nameOf(id);
        return reservedNames.sharedNames().contains(name)
                || tests.steps().stream().anyMatch(step -> step.standsInFor().contains(name));
    }

    private BigDecimal earned(Attempt attempt) {
        return rubric.items().stream()
                .filter(item -> attempt.run().outcomes().of(item.key()).result().status() == Status.PASSED)
                .map(Rubric.Item::points)
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }
}
