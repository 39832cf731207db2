package litmus.internal.grade;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.assignment.FailingMaster;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.mutant.Mutant;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.result.FailureKind;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.session.Cell;
import litmus.internal.session.SideRun;
import litmus.internal.source.Part;
import litmus.internal.source.Tokens;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Marks the tests that students write and that are tagged {@code [!mutate=NAME]}, by the mutants of the solution that they kill. */
final class WrittenTestGrader {
    private final SandboxSettings settings;
    private final Solution solution;
    private final List<Target> targets = new ArrayList<>();
    private final int secret;

    /** The master's version of a test, and the mutants that it kills. */
    private record Target(TestKey key, String name, List<Mutant> mutants) {}

    /** What one test earned, as a part of its points. Nothing in the result comes from the solution's code or values. */
    record Graded(TestResult result, double share) {}

    /** Runs the master's own versions, and refuses a master in which one fails or kills nothing. */
    WrittenTestGrader(Master master, Solution solution, SandboxSettings settings) throws IOException {
        this.settings = settings;
        this.solution = solution;
        this.secret = solution.cells().stream().map(Cell::text).toList().hashCode();
        List<NotebookCell> cells = master.cellsWithout(Region.Kind.HIDDEN_TESTS);
        WrittenTests own = WrittenTests.of(
                cells,
                (cell, test, text) -> text.contains(WrittenTests.TAG) && holdsSolution(master, cell, test),
                solution.allKnown());
        if (own.steps().stream().anyMatch(step -> step.cell().text().contains(WrittenTests.TAG))) {
            try (MutantSession session = new MutantSession(settings, solution, own)) {
                for (TestKey key : session.tests()) {
                    if (key.test().tags().mutated().isPresent()) {
                        targets.add(targetOf(master, key, session));
                    }
                }
                if (!session.errors().isEmpty()) {
                    throw new UnreadableFile(
                            master.notebook().file(),
                            String.join("\n", session.errors().get(0).lines()));
                }
            }
        }
    }

    List<TestKey> tests() {
        return targets.stream().map(Target::key).toList();
    }

    /** One result for each of the {@link #tests}. */
    List<Graded> grade(List<NotebookCell> cells) throws IOException {
        List<Graded> graded = new ArrayList<>();
        for (Target target : targets) {
            WrittenTests written = WrittenTests.of(
                    cells,
                    (cell, test, text) -> text.contains(WrittenTests.TAG + target.name() + "]")
                            || text.contains(Tokens.quote(target.key().test().name())),
                    solution);
            try (MutantSession session = new MutantSession(settings, solution, written)) {
                graded.add(grade(target, written, session));
            }
        }
        return graded;
    }

    private Graded grade(Target target, WrittenTests written, MutantSession session) throws IOException {
        TestInfo test = target.key().test();
        if (written.hasStub()) {
            return nothing(test, "It is not written yet.");
        }
        List<TestKey> own = session.tests().stream()
                .filter(key -> isFor(target, key.test()))
                .toList();
        if (own.isEmpty()) {
            return nothing(
                    test,
                    session.errors().isEmpty()
                            ? "There is no test with this name, or with the tag " + WrittenTests.TAG + target.name()
                                    + "]."
                            : "It does not compile, at "
                                    + session.errors().get(0).location() + ".");
        }
        int seed = written.steps().stream()
                .map(step -> step.cell().text())
                .toList()
                .hashCode();
        MutantHunt.Result hunt = hunt(session, own).of(target.mutants(), ((long) secret << 32) ^ seed);
        if (hunt.onSolution().isPresent()) {
            return nothing(test, whyRed(hunt.onSolution().get(), target.name(), own));
        }
        int all = target.mutants().size();
        int killed = hunt.killed().size();
        String reason = "It catches " + killed + " of the " + all + " faults that were put into " + target.name() + ".";
        return new Graded(
                TestResult.notRun(test, killed == all ? Status.PASSED : Status.FAILED, reason), (double) killed / all);
    }

    /** A student may rename the test, or write several. */
    private boolean isFor(Target target, TestInfo test) {
        return test.name().equals(target.key().test().name())
                || (test.tags().mutated().equals(Optional.of(target.name()))
                        && targets.stream()
                                .noneMatch(other -> other.key().test().name().equals(test.name())));
    }

    /** Only a line of the student's test is told, as any text of the failure could hold the solution. */
    private static String whyRed(SideRun.Outcome outcome, String name, List<TestKey> own) {
        TestResult result = outcome.result();
        String place = result.failures().stream()
                .map(Failure::location)
                .flatMap(location -> own.stream()
                        .map(key -> key.test().location())
                        .filter(start -> start.sourceName().equals(location.sourceName()))
                        .map(start -> ", at " + new Location(start.file(), start.cell(), location.line())))
                .findFirst()
                .orElse("");
        if (FailureKind.COMPILE.occursIn(result) || result.status() == Status.WAITING) {
            return "It does not compile with a correct " + name + place + ". Use only what the assignment asks for.";
        } else if (outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT) {
            return "It cannot be run on a correct " + name + ". It must use only what the assignment asks for, and"
                    + " may not write files or start programs.";
        }
        return "It does not always pass on a correct " + name + place + ".";
    }

    private Target targetOf(Master master, TestKey key, MutantSession session) throws IOException {
        String name = key.test().tags().mutated().orElseThrow();
        String subject = key.test().location() + ": \"" + key.test().name() + "\" ";
        List<Mutant> mutants = session.mutantsOf(name);
        if (mutants.isEmpty()) {
            throw master.nothingToMutate(key.test());
        }
        MutantHunt.Result hunt = hunt(session, List.of(key)).of(mutants, secret);
        if (hunt.onSolution().isPresent()) {
            throw new FailingMaster(
                    master.notebook().file() + " fails when it is graded itself, so nobody was graded. A test with "
                            + WrittenTests.TAG + name
                            + "] must pass each time, without hidden data or any effect outside the session.",
                    List.of(hunt.onSolution().get().result()));
        } else if (hunt.killed().isEmpty()) {
            throw new UnreadableFile(
                    master.notebook().file(),
                    subject + "catches no fault in " + name + ", so students' tests cannot be measured by it.");
        }
        return new Target(
                key, name, mutants.stream().filter(hunt.killed()::contains).toList());
    }

    private MutantHunt hunt(MutantSession session, List<TestKey> tests) {
        return new MutantHunt(session, tests, settings.session().testTimeout());
    }

    private static boolean holdsSolution(Master master, NotebookCell cell, Part test) {
        int first = cell.start().line();
        return master.cells()
                .get(cell.index())
                .touches(
                        Region.Kind.SOLUTION,
                        test.location().line() - first,
                        test.source().locate(test.code().end() - 1).line() - first);
    }

    private static Graded nothing(TestInfo test, String why) {
        return new Graded(TestResult.notRun(test, Status.FAILED, why), 0);
    }
}
