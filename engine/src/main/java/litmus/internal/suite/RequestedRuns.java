package litmus.internal.suite;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import litmus.internal.definition.Definitions;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.TestStep;
import litmus.internal.select.Order;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;

/** The runs of tests that somebody asks for, as {@code %tests} does, as opposed to those that a change causes. */
public final class RequestedRuns {
    private final SessionOptions options;
    private final Definitions definitions;
    private final TestScheduler scheduler;
    private final TestRegistry registry;
    private final ChangeImpact impact;
    private final NotebookState state;
    private final ResultTracker verdicts;
    private final LateFailures lateFailures;
    private final CellSideRun.Parts sideRunParts;
    private final Runnable absorbChanges;

    RequestedRuns(
            SessionOptions options,
            Definitions definitions,
            TestScheduler scheduler,
            LateFailures lateFailures,
            CellSideRun.Parts sideRunParts,
            Runnable absorbChanges) {
        this.options = options;
        this.definitions = definitions;
        this.scheduler = scheduler;
        this.registry = scheduler.registry();
        this.impact = scheduler.impact();
        this.state = scheduler.state();
        this.verdicts = scheduler.verdicts();
        this.lateFailures = lateFailures;
        this.sideRunParts = sideRunParts;
        this.absorbChanges = absorbChanges;
    }

    /** The earlier tests that are part of this one's set-up, in order. */
    public List<TestInfo> testsBefore(TestInfo info) {
        for (TestEntry test : registry.all()) {
            if (!test.asked && (!test.info.tags().hidden() || test.info.equals(info))) {
                test.asked = true;
                test.needsAnalysis = true;
            }
        }
        impact.examine(
                registry.all().stream().filter(test -> test.needsAnalysis).toList());
        return registry.named(info.name()).stream()
                .filter(test -> test.info.equals(info))
                .flatMap(test -> state.tests().widestSetUpOf(test.step).stream())
                .filter(TestStep.class::isInstance)
                .map(step -> registry.of(step).info)
                .toList();
    }

    public List<TestResult> run(TestPlan plan) {
        absorbChanges.run();
        IdentityHashMap<TestInfo, TestEntry> selected = new IdentityHashMap<>();
        List<TestInfo> infos = new ArrayList<>();
        registry.allToMark();
        for (TestEntry test : registry.inNotebookOrder()) {
            if (plan.selection().test(test.info)) {
                selected.put(test.info, test);
                infos.add(test.info);
            }
        }
        List<TestEntry> tests = plan.order().apply(infos).stream()
                .map(info -> requireNonNull(selected.get(info)))
                .toList();
        List<TestEntry> open =
                tests.stream().filter(test -> !registry.isClosed(test)).toList();
        for (TestEntry test : open) {
            registry.giveOrder(test);
            verdicts.askFor(test);
            test.asked = true;
            test.distrust();
            test.resume();
            test.wanted = options.mode() == SessionOptions.Mode.EAGER;
        }
        boolean isAsDeclared = !(plan.order() instanceof Order order && !order.isSource())
                && tests.stream().map(TestEntry::info).toList().equals(infos);
        TestScheduler.Schedule schedule = plan.parallel()
                ? TestScheduler.Schedule.PARALLEL
                : isAsDeclared ? TestScheduler.Schedule.IN_PLACE : TestScheduler.Schedule.AS_GIVEN;
        scheduler.run(open, schedule, plan.timeout().orElse(options.testTimeout()), test -> true);
        if (options.mode() == SessionOptions.Mode.DEFERRED && schedule != TestScheduler.Schedule.IN_PLACE) {
            open.forEach(this::nameLaterCells);
        }
        lateFailures.collect();
        return tests.stream().flatMap(test -> test.result().stream()).toList();
    }

    /** For a side run of the selected tests, other than a project's own. */
    public CellSideRun sideRun(Predicate<TestInfo> selection, WorkerClient worker) {
        absorbChanges.run();
        List<TestEntry> selected = registry.inNotebookOrder().stream()
                .filter(test -> !test.followsFiles() && selection.test(test.info))
                .toList();
        if (options.mode() == SessionOptions.Mode.DEFERRED) {
            // Here a test has no place among the steps until it is asked for.
            selected.stream().filter(test -> !test.asked).forEach(test -> {
                registry.giveOrder(test);
                test.asked = true;
            });
        }
        return new CellSideRun(sideRunParts.in(worker), selected);
    }

    private void nameLaterCells(TestEntry test) {
        TestResult result = test.result().orElseThrow();
        List<String> later = definitions.graph().changesAfter(test.group.origin.serial(), test.reach.ids());
        if (result.status().isRed() && result.reason().isEmpty() && !later.isEmpty()) {
            verdicts.set(test, result.withVerdict(result.status(), String.join(" ", later)));
        }
    }
}
