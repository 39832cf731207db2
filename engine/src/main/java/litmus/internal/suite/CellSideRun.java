package litmus.internal.suite;

import java.time.Duration;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.replay.CellNames;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.NotebookStep;
import litmus.internal.replay.ReplayPlan;
import litmus.internal.replay.Replayer;
import litmus.internal.replay.TestStep;
import litmus.internal.replay.Turn;
import litmus.internal.result.FailureKind;
import litmus.internal.run.ProbeHits;
import litmus.internal.session.SideRun.Outcome;
import litmus.internal.source.TestBlock;
import litmus.internal.worker.Reply;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** The part of a {@code SideRun} that runs the tests of cells. It keeps its plans, so that a repeat costs only the run. */
public final class CellSideRun {
    private final Parts suite;
    private final Map<TestInfo, TestEntry> tests = new LinkedHashMap<>();
    private final Map<TestEntry, String> unfit = new HashMap<>();
    private final Map<Set<TestEntry>, ReplayPlan> plans = new HashMap<>();
    private int generation = -1;

    /** What it shares with the runs that give verdicts. */
    record Parts(
            TestRegistry registry,
            ChangeImpact impact,
            NotebookState state,
            TestRequests usualRequests,
            Cancellation cancellation,
            Replayer replayer,
            Consumer<WorkerLost> onLoss,
            CoverageRecorder coverage) {
        /** The loss of another worker than the session's costs the user nothing. */
        Parts in(WorkerClient worker) {
            return worker.equals(usualRequests.workerClient())
                    ? this
                    : new Parts(
                            registry,
                            impact,
                            state,
                            new TestRequests(worker, usualRequests.timeout(), false),
                            cancellation,
                            replayer.in(worker),
                            lost -> {},
                            coverage);
        }
    }

    CellSideRun(Parts suite, List<TestEntry> selected) {
        this.suite = suite;
        selected.forEach(test -> tests.put(test.info, test));
        compile();
    }

    public Set<TestInfo> tests() {
        return tests.keySet();
    }

    /** As {@code SideRun.run}, but it passes over tests that are not its own. False if it ended early. */
    public boolean run(Collection<TestInfo> chosen, Optional<Duration> limit, Predicate<Outcome> goesOn) {
        Round round = new Round(limit, goesOn);
        chosen.stream().map(tests::get).filter(Objects::nonNull).forEach(round.left::add);
        while (!round.left.isEmpty() && round.goesOn()) {
            compile();
            unfit.forEach(round::leaveOut);
            ReplayPlan plan = plans.computeIfAbsent(Set.copyOf(round.left), this::plan);
            plan.blocked()
                    .forEach((step, blocked) -> round.leaveOut(suite.registry().of(step), blocked.reason()));
            round.carryOut(plan);
        }
        return round.goesOn();
    }

    /** A new worker lacks the tests' classes. */
    private void compile() {
        int now = suite.usualRequests().workerClient().generation();
        if (generation == now) {
            return;
        }
        generation = now;
        plans.clear();
        unfit.clear();
        // Any test may be part of another's set-up.
        suite.impact()
                .examine(suite.registry().all().stream()
                        .filter(test -> test.needsAnalysis)
                        .toList());
        Map<TestEntry, TestResult> obstacles = suite.impact()
                .examine(tests.values().stream()
                        .filter(test -> !suite.registry().isClosed(test))
                        .toList());
        for (TestEntry test : tests.values()) {
            TestResult obstacle = obstacles.get(test);
            if (obstacle != null) {
                unfit.put(test, obstacle.reason().isEmpty() ? "it does not compile" : obstacle.reason());
            } else if (test.code == null) {
                unfit.put(test, test.hostTest instanceof UnreachedTest ? "its cell failed" : "it runs commands");
            } else if (test.code.block.form() == TestBlock.Form.DISABLED) {
                unfit.put(test, "disabled");
            }
        }
    }

    private ReplayPlan plan(Set<TestEntry> wanted) {
        ReplayPlan plan = suite.state()
                .plans()
                .inCopy(wanted.stream().map(test -> test.step).toList());
        suite.impact()
                .compile(plan.turns().stream()
                        .filter(turn -> turn.step() instanceof TestStep)
                        .map(turn -> suite.registry().of(turn.step()))
                        .toList());
        return plan;
    }

    /** One call of {@link #run}. It notes nothing with the tests or their steps. */
    private final class Round implements PlanRunner.Listener {
        private final Set<TestEntry> left = new HashSet<>();
        private final Map<TestEntry, TestResult> results = new HashMap<>();
        private final Optional<Duration> limit;
        private final Predicate<Outcome> caller;
        /** The newest result waits here, as a tear-down may still add to it. */
        private @Nullable TestEntry unreported;

        private boolean isOver;

        Round(Optional<Duration> limit, Predicate<Outcome> caller) {
            this.limit = limit;
            this.caller = caller;
        }

        void carryOut(ReplayPlan plan) {
            TestRequests requests = suite.usualRequests().aside(limit);
            try {
                if (goesOn()) {
                    new PlanRunner(requests, suite.cancellation(), suite.replayer(), suite.registry()::of, this)
                            .run(plan, false);
                }
            } catch (WorkerLost lost) {
                suite.onLoss().accept(lost);
            }
        }

        @Override
        public boolean goesOn() {
            TestEntry test = unreported;
            unreported = null;
            if (test != null) {
                report(test, new Outcome(Outcome.Kind.RAN, resultOf(test)));
            }
            return !isOver && !suite.cancellation().isCancelled();
        }

        @Override
        public void finished(TestEntry test, TestResult result, int requestId) {
            results.put(test, result.withTest(test.info));
            unreported = left.contains(test) ? test : unreported;
        }

        @Override
        public void starting(TestEntry test) {
            suite.coverage().begin(test, true);
        }

        @Override
        public void probed(@Nullable TestEntry test, Optional<ProbeHits> hits) {
            hits.ifPresent(passed -> suite.coverage().add(test, passed, true));
        }

        @Override
        public TestResult resultOf(TestEntry test) {
            return results.getOrDefault(test, TestResult.notRun(test.info, Status.STALE, ""));
        }

        @Override
        public boolean replay(Turn turn, Replayer replayer) {
            Optional<Reply.CodeFault> fault;
            try {
                fault = replayer.takeAside(turn, limit);
            } catch (WorkerLost lost) {
                failSetUp(turn, lost.failureAt(Location.UNKNOWN));
                throw lost;
            }
            fault.ifPresent(found -> {
                if (found.cause() == Reply.FaultCause.EFFECT) {
                    refused(turn, found.failure().message());
                } else if (found.cause() == Reply.FaultCause.STOPPED) {
                    failSetUp(
                            turn,
                            FailureKind.TIMEOUT.failure(
                                    "Its set-up timed out.", found.failure().location()));
                } else {
                    failSetUp(turn, found.failure());
                }
            });
            return fault.isEmpty();
        }

        @Override
        public void refused(Turn turn, String why) {
            if (turn.step() instanceof TestStep) {
                leaveOut(suite.registry().of(turn.step()), "it " + why);
            }
            List<TestEntry> resting = restingOn(turn, suite.state().tests()::setUpOf);
            resting.forEach(test ->
                    leaveOut(test, "its set-up in " + CellNames.of(turn.step().cell()) + " " + why));
            if (resting.isEmpty() && !turn.isJudged()) {
                // It was replayed only for the sake of a library, and the next plan says which tests need it.
                turn.step().refuse(turn.stamp(), why);
                plans.clear();
            }
        }

        void leaveOut(TestEntry test, String why) {
            report(test, Outcome.leftOut(test.info, why));
        }

        private void failSetUp(Turn turn, Failure failure) {
            restingOn(turn, suite.state().tests()::widestSetUpOf)
                    .forEach(test -> report(
                            test,
                            new Outcome(Outcome.Kind.SET_UP_FAILED, TestResult.error(test.info, List.of(failure)))));
        }

        private List<TestEntry> restingOn(Turn turn, Function<TestStep, List<NotebookStep>> setUp) {
            return tests.values().stream()
                    .filter(test ->
                            left.contains(test) && setUp.apply(test.step).contains(turn.step()))
                    .toList();
        }

        private void report(TestEntry test, Outcome outcome) {
            if (left.remove(test) && !isOver && !suite.cancellation().isCancelled()) {
                isOver = !caller.test(outcome);
            }
        }
    }
}
