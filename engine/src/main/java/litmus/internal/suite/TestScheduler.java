package litmus.internal.suite;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.ReplayPlan;
import litmus.internal.replay.TestStep;
import litmus.internal.replay.Turn;
import litmus.internal.value.Names;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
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
        WorkerClient workerClient,
        BiFunction<WorkerClient, Duration, PlanRunner> batches,
        Consumer<WorkerClient> beforeTwinEnds,
        Consumer<WorkerLost> onLoss) {

    private static final Pattern IN_USE = Pattern.compile(
            "OverlappingFileLock|InstanceAlreadyExists|(Address|be) already in use|in another classloader|factory already defined");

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
        boolean isFirstRound = true;
        while (!left.isEmpty() && !cancellation.isCancelled()) {
            Map<TestEntry, TestResult> blocked = impact.examine(left);
            blocked.forEach(verdicts::setIfNew);
            noteBases(left);
            List<TestEntry> ready = left.stream()
                    .filter(test -> !test.isCurrent() && !blocked.containsKey(test) && mayRun.test(test))
                    .toList();
            if (isFirstRound && schedule == Schedule.IN_PLACE) {
                ready = withMakersOfFiles(ready);
            }
            isFirstRound = false;
            tryStepsBefore(ready, timeout);
            verdicts.beginBatch(ready);
            runPlan(state.plans().forVerdicts(stepsOf(ready), schedule == Schedule.IN_PLACE), schedule, timeout);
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

    /** Makes due the tests whose set-up has changed, and those that a fresh run may no longer come to. */
    void review() {
        if (hasNewUntriedSteps()) {
            registry.allToMark();
            state.plans()
                    .takeWithheld(stepsOf(openTests()))
                    .forEach(step -> registry.of(step).outdate("what runs before it"));
        }
        if (state.tests().hasStatefulTests()) {
            analyseChanged();
            List<TestStep> steps = state.tests().takeTestsToReview();
            if (!steps.isEmpty()) {
                registry.allToMark();
                steps.forEach(step -> noteBasis(registry.of(step)));
            }
        }
    }

    /** Replays the statements that may now fail, and so keep a fresh run from coming to a test. */
    void tryNewSteps(Duration timeout) {
        if (hasNewUntriedSteps()) {
            tryStepsBefore(openTests(), timeout);
        }
    }

    void tearDown(CellTests group, Duration timeout) {
        inBatch(workerClient, timeout, batch -> batch.close(group));
    }

    /** Adds the earlier tests that made files for these, if those files have changed since. */
    private List<TestEntry> withMakersOfFiles(List<TestEntry> tests) {
        List<TestEntry> makers = state.plans().files().makersFor(stepsOf(tests)).stream()
                .map(registry::of)
                .filter(maker -> maker.wanted && maker.isCurrent() && !registry.isClosed(maker))
                .toList();
        for (TestEntry maker : makers) {
            maker.distrust();
            registry.giveOrder(maker);
        }
        return Stream.concat(makers.stream(), tests.stream()).toList();
    }

    private boolean hasNewUntriedSteps() {
        if (registry.all().isEmpty() || !state.plans().mayHaveUntriedSteps()) {
            return false;
        }
        analyseChanged();
        return state.plans().hasNewUntriedSteps();
    }

    private List<TestEntry> openTests() {
        return registry.all().stream()
                .filter(test -> test.result().isPresent() && !registry.isClosed(test))
                .toList();
    }

    /** Each round finds that some step passes or cannot be replayed, so the next has less to do. */
    private void tryStepsBefore(List<TestEntry> tests, Duration timeout) {
        while (!tests.isEmpty() && !cancellation.isCancelled()) {
            Optional<ReplayPlan> plan = state.plans().toTryStepsBefore(stepsOf(tests));
            if (plan.isEmpty()) {
                return;
            }
            carryOut(plan.get(), false, timeout);
        }
    }

    private static List<TestStep> stepsOf(List<TestEntry> tests) {
        return tests.stream().map(test -> test.step).toList();
    }

    private void noteBases(List<TestEntry> tests) {
        if (tests.stream()
                .anyMatch(test -> state.tests().isStateful(test.step) || impact.mayRestOnLeftOutTests(test))) {
            analyseChanged();
            tests.stream().filter(test -> state.tests().isStateful(test.step)).forEach(this::noteBasis);
        }
    }

    private void noteBasis(TestEntry test) {
        long basis = state.tests().basisOf(test.step);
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
        carryOut(plan, schedule == Schedule.PARALLEL, timeout);
        plan.misnamed().forEach(step -> noteOtherName(registry.of(step)));
        if (plan.ownLibraries()) {
            plan.turns().stream()
                    .filter(turn -> turn.kind() == Turn.Kind.TEST_IN_COPY)
                    .forEach(turn -> noteClash(registry.of(turn.step())));
        }
        Set<TestEntry> unfinished = new HashSet<>(verdicts.unfinished());
        for (Turn turn : plan.turns()) {
            if (turn.kind() == Turn.Kind.TEST_IN_SESSION) {
                TestEntry test = registry.of(turn.step());
                if (test.isInterrupted() || unfinished.contains(test)) {
                    state.plans().cutShort(test.step);
                }
            }
        }
        List<TestStep> judged = plan.leftSession().stream()
                .filter(step -> registry.of(step).isCurrent())
                .toList();
        if (!judged.isEmpty()) {
            carryOut(state.plans().toCatchUpSession(judged), false, timeout);
        }
    }

    private void carryOut(ReplayPlan plan, boolean parallel, Duration timeout) {
        impact.compile(plan.turns().stream()
                .filter(turn -> !turn.isJudged() && turn.step() instanceof TestStep)
                .map(turn -> registry.of(turn.step()))
                .toList());
        WorkerClient worker = plan.ownJvm() ? workerClient.twin().openForVerdicts() : workerClient;
        Map<TestStep, Set<String>> usedFiles = new HashMap<>();
        plan.testsUsingFiles().forEach(step -> usedFiles.put(step, Set.of()));
        try {
            inBatch(worker, timeout, batch -> {
                batch.run(plan, parallel);
                plan.testsUsingFiles().forEach(step -> usedFiles.put(step, filesUsedBy(registry.of(step), worker)));
                if (plan.ownJvm()) {
                    beforeTwinEnds.accept(worker);
                }
            });
        } finally {
            if (plan.ownJvm()) {
                workerClient.twin().close();
            }
        }
        // A test that the plan did not come to has written nothing.
        verdicts.unfinished().forEach(test -> usedFiles.remove(test.step));
        state.plans()
                .files()
                .ran(plan, usedFiles)
                .forEach(step -> verdicts.withdraw(registry.of(step), "a file that it reads"));
    }

    private static Set<String> filesUsedBy(TestEntry test, WorkerClient worker) {
        return test.codes().stream()
                .flatMap(code -> Stream.ofNullable(code.entry))
                .flatMap(entry -> worker.usedFiles().of(entry).stream())
                .collect(toSet());
    }

    /** A second copy of a library cannot have what the first still holds. In a fresh run there is only one. */
    private void noteClash(TestEntry test) {
        boolean clashed = test.isCurrent()
                && test.result().stream()
                        .flatMap(result -> result.failures().stream())
                        .anyMatch(failure -> IN_USE.matcher(failure.type() + " " + failure.message())
                                .find());
        if (clashed && test.step.clashedWithSession()) {
            verdicts.withdraw(test, "a library");
        }
    }

    /** A test that has met a class under a name which no fresh run gives it has no verdict on the code. */
    private void noteOtherName(TestEntry test) {
        if (test.codes().stream()
                .flatMap(code -> Stream.ofNullable(code.entry))
                .anyMatch(workerClient.seenNames()::sawOtherName)) {
            test.step.sawOtherName();
            verdicts.withdraw(test, "the name of a class");
            return;
        }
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

    /** The loss of a twin costs the user nothing. */
    private void inBatch(WorkerClient worker, Duration timeout, Consumer<PlanRunner> work) {
        PlanRunner batch = batches.apply(worker, timeout);
        try {
            cancellation.withTimeoutPaused(() -> {
                work.accept(batch);
                return batch;
            });
        } catch (WorkerLost lost) {
            if (worker.equals(workerClient)) {
                onLoss.accept(lost);
            }
        }
    }
}
