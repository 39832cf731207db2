package litmus.internal.grade;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.mutant.Mutant;
import litmus.internal.result.FailureKind;
import litmus.internal.sandbox.Sandbox;
import litmus.internal.sandbox.SandboxSettings;
import litmus.internal.session.Cell;
import litmus.internal.session.SideRun;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/**
 * A sandbox that holds the master's solution and someone's tests of it. A mutant is declared there as source, just as the
 * solution is, so nothing in the tests' JVM says which of the two is running. A sandbox that is lost is opened again.
 *
 * <p>Tests that could keep the solution's answers in the JDK's static state, and compare each mutant with them, get a new
 * sandbox for each run.
 */
final class MutantSession implements AutoCloseable {
    private final SandboxSettings settings;
    private final Solution solution;
    private final WrittenTests written;
    private final StepFailures failures = new StepFailures();
    private final List<TestKey> declared = new ArrayList<>();
    private @Nullable Sandbox sandbox;
    private Optional<Cell> changed = Optional.empty();
    private boolean hasOpened;
    private boolean mayRemember;

    MutantSession(SandboxSettings settings, Solution solution, WrittenTests written) {
        this.settings = settings.withoutHiddenData().with(settings.rights().forTestsOf(solution.names()));
        this.solution = solution;
        this.written = written;
    }

    /** The tests, each with the index of its cell. */
    List<TestKey> tests() throws IOException {
        try {
            open(this::restore);
            return List.copyOf(declared);
        } catch (Sandbox.Lost lost) {
            close();
            return List.of();
        }
    }

    /** Why a helper or a cell of tests could not be declared. */
    List<CellError> errors() {
        return failures.errorsOf(written.steps());
    }

    List<Mutant> mutantsOf(String name) throws IOException {
        try {
            return open(this::restore).mutantsOf(name).stream()
                    .filter(mutant -> solution.cellOf(mutant).isPresent())
                    .toList();
        } catch (Sandbox.Lost lost) {
            throw new IOException("the mutants of " + name + " could not be made. " + lost.getMessage(), lost);
        }
    }

    /** Runs the tests on the solution. The outcome is that of the first which does not pass, or else of the slowest. */
    SideRun.Outcome run(List<TestKey> tests, Duration limit) throws IOException {
        return run(tests, limit, this::restore);
    }

    /** The same, after the cell of the mutant was declared again: with the mutant's change, or only as if. */
    SideRun.Outcome run(List<TestKey> tests, Duration limit, Mutant mutant, boolean isOn) throws IOException {
        Cell original = solution.cellOf(mutant).orElseThrow();
        return run(tests, limit, open -> {
            if (!changed.equals(Optional.of(original))) {
                restore(open);
            }
            changed = Optional.of(original);
            Cell declared =
                    isOn ? new Cell(mutant.applyTo(original.text()), original.start(), original.id()) : original;
            if (open.evaluate(declared)
                    .error()
                    .filter(error -> error.kind() == CellError.Kind.COMPILE)
                    .isPresent()) {
                // Then it is no mutant, and no test may kill it.
                restore(open);
            }
        });
    }

    @Override
    public void close() throws IOException {
        Sandbox open = sandbox;
        sandbox = null;
        if (open != null) {
            open.close();
        }
    }

    private interface Preparation {
        void apply(Sandbox open) throws Sandbox.Lost, IOException;
    }

    private SideRun.Outcome run(List<TestKey> tests, Duration limit, Preparation preparation) throws IOException {
        TestInfo first = tests.get(0).test();
        try {
            if (mayRemember) {
                close();
            }
            Sandbox open = open(preparation);
            List<SideRun.Outcome> outcomes = open.runAside(
                    declared.stream().filter(tests::contains).map(TestKey::test).toList(), limit);
            mayRemember |= open.mayRemember();
            if (!open.isUsable()) {
                close();
            }
            return outcomes.stream()
                    .max(Comparator.comparing(
                                    (SideRun.Outcome each) -> each.result().status() != Status.PASSED)
                            .thenComparingDouble(each -> each.result().seconds()))
                    .orElse(SideRun.Outcome.leftOut(first, "it did not run"));
        } catch (Sandbox.Lost lost) {
            close();
            Failure crash = FailureKind.CRASH.failure(String.valueOf(lost.getMessage()), first.location());
            return new SideRun.Outcome(SideRun.Outcome.Kind.RAN, TestResult.error(first, List.of(crash)));
        }
    }

    private void restore(Sandbox open) throws Sandbox.Lost, IOException {
        if (changed.isPresent()) {
            open.evaluate(changed.get());
            changed = Optional.empty();
        }
    }

    /** In a new sandbox the preparation comes first, so that the tests' set-up never sees the solution beside a mutant. */
    private Sandbox open(Preparation preparation) throws IOException, Sandbox.Lost {
        if (sandbox != null) {
            preparation.apply(sandbox);
            return sandbox;
        }
        // A step that fails on one mutant may work on the next.
        StepFailures known = hasOpened ? failures.copyLeftOut(written.steps()) : failures;
        hasOpened = true;
        while (sandbox == null) {
            Sandbox opened = Sandbox.open(
                    settings,
                    Stream.concat(
                                    solution.cells().stream(),
                                    written.steps().stream().map(GradingStep::cell))
                            .allMatch(Parts::isOnlyJava));
            sandbox = opened;
            changed = Optional.empty();
            declared.clear();
            for (Cell cell : solution.cells()) {
                opened.evaluate(cell);
            }
            preparation.apply(opened);
            if (declareTests(opened, known)) {
                opened.beginTests();
            } else {
                close();
            }
        }
        return sandbox;
    }

    /** False if a step made the session unusable. The next session leaves it out. */
    private boolean declareTests(Sandbox open, StepFailures known) throws IOException {
        for (GradingStep step : written.steps()) {
            Optional<Map<Integer, TestInfo>> tests =
                    known.isLeftOut(step) ? Optional.of(Map.of()) : known.evaluate(open, step);
            if (tests.isEmpty()) {
                return false;
            }
            tests.get().values().forEach(test -> declared.add(new TestKey(step.origin(), test, 0)));
        }
        return true;
    }
}
