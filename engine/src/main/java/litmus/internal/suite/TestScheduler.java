package litmus.internal.suite;

import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.ReplayPlan;
import litmus.internal.replay.TestStep;
import litmus.internal.replay.Turn;
import litmus.internal.value.Names;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Status;
import litmus.result.TestResult;

/** Gives each of some tests a result. Those that one worker or one fresh copy could not serve get another round. */
record TestScheduler(
        TestRegistry registry,
        ChangeImpact impact,
        NotebookState state,
        ResultTracker verdicts,
        Cancellation cancellation,
        Function<Duration, PlanRunner> batches,
        Consumer<WorkerLost> onLoss) {

    /** How tests take turns. */
    enum Schedule {
        /** Each at its place in the notebook. */
        IN_PLACE,
        /** After all plain steps, in the order given. */
        AS_GIVEN,
        /** After all plain steps, side by side. */
        PARALLEL
    }

    void run(List<TestEntry> tests, Schedule schedule, Duration timeout, Predicate<TestEntry> mayRun) {
        List<TestEntry> left = tests;
        while (!left.isEmpty() && !cancellation.isCancelled()) {
            Map<TestEntry, TestResult> blocked = impact.examine(left);
            blocked.forEach(verdicts::setIfNew);
            noteBases(left);
            List<TestEntry> ready = left.stream()
                    .filter(test -> !test.isCurrent() && !blocked.containsKey(test) && mayRun.test(test))
                    .toList();
            verdicts.beginBatch(ready);
            runPlan(
                    state.plan(ready.stream().map(test -> test.step).toList(), schedule == Schedule.IN_PLACE),
                    schedule,
                    timeout);
            left = verdicts.unfinished();
        }
        for (TestEntry test : left) {
            if (!test.needsAnalysis
                    && test.result()
                            .filter(last -> last.status() == Status.WAITING)
                            .isPresent()) {
                // It would not have run anyway.
                continue;
            }
            test.become(new Freshness.Interrupted());
            verdicts.set(
                    test,
                    TestResult.notRun(test.info, Status.STALE, "not run, as the cell was interrupted: run %tests"));
        }
    }

    /** Makes due the tests whose set-up has changed. */
    void review() {
        if (state.hasStatefulTests()) {
            analyseChanged();
            List<TestStep> steps = state.takeTestsToReview();
            if (!steps.isEmpty()) {
                registry.allToMark();
                steps.forEach(step -> noteBasis(registry.of(step)));
            }
        }
    }

    void tearDown(CellTests group, Duration timeout) {
        inBatch(timeout, batch -> batch.close(group));
    }

    private void noteBases(List<TestEntry> tests) {
        List<TestEntry> stateful =
                tests.stream().filter(test -> state.isStateful(test.step)).toList();
        if (!stateful.isEmpty()) {
            analyseChanged();
            stateful.forEach(this::noteBasis);
        }
    }

    private void noteBasis(TestEntry test) {
        long basis = state.basisOf(test.step);
        if (basis != test.basis && !registry.isClosed(test)) {
            test.outdate("what it uses");
        }
        test.basis = basis;
    }

    /** Any test may be part of another's set-up, whether or not it is selected. */
    private void analyseChanged() {
        impact.examine(
                registry.all().stream().filter(test -> test.needsAnalysis).toList());
    }

    private void runPlan(ReplayPlan plan, Schedule schedule, Duration timeout) {
        plan.blocked().forEach((step, why) -> verdicts.blocked(registry.of(step), why));
        impact.compile(plan.turns().stream()
                .filter(turn -> !turn.isJudged() && turn.step() instanceof TestStep)
                .map(turn -> registry.of(turn.step()))
                .toList());
        inBatch(timeout, batch -> batch.run(plan, schedule == Schedule.PARALLEL));
        state.ran(plan);
        plan.misnamed().forEach(step -> noteOtherName(registry.of(step)));
        Set<TestEntry> unfinished = new HashSet<>(verdicts.unfinished());
        for (Turn turn : plan.turns()) {
            if (turn.kind() == Turn.Kind.TEST_IN_SESSION) {
                TestEntry test = registry.of(turn.step());
                if (test.isInterrupted() || unfinished.contains(test)) {
                    state.cutShort(test.step);
                }
            }
        }
    }

    /** A failure that shows a class under a name which no fresh run gives it is no verdict on the code. */
    private void noteOtherName(TestEntry test) {
        test.result()
                .filter(result ->
                        result.status().isRed() && (result.failures() + result.output()).contains(Names.VERSION_MARK))
                .ifPresent(
                        result -> verdicts.set(
                                test,
                                result.withVerdict(
                                        Status.STALE,
                                        "it met a class under another name, as that was declared again after it was used: run %reset, and then the cells again")));
    }

    private void inBatch(Duration timeout, Consumer<PlanRunner> work) {
        PlanRunner batch = batches.apply(timeout);
        try {
            cancellation.withTimeoutPaused(() -> {
                work.accept(batch);
                return batch;
            });
        } catch (WorkerLost lost) {

            onLoss.accept(lost);
        }
    }
}
