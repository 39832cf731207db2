package litmus.internal.mutate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.report.FailureText;
import litmus.internal.result.FailureKind;
import litmus.internal.session.SideRun;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Runs some tests against one mutant, in JVMs that can be thrown away, and within limits that the unchanged code sets. */
public final class Trials {
    /** Far more than a test of a few thousand operations takes, and still only some tens of milliseconds. */
    private static final long SPARE_STEPS = 30_000_000;

    private static final long SPARE_BYTES = 128L << 20;
    /** Only a mutant that waits, or that loops in other code, gets this far. */
    private static final Duration SPARE_TIME = Duration.ofSeconds(2);

    private static final int FACTOR = 10;

    private final SideRun tests;
    private final Function<TestInfo, WorkerClient> workers;

    private final int count;
    /** For each worker, its generation when it last ended a trial. A new JVM is slow and allocates a lot. */
    private final Map<WorkerClient, Integer> warmedUp = new HashMap<>();

    /** These cannot warm a JVM up, as it is replaced after each of their runs. */
    private final Set<TestInfo> leavingThreads = new HashSet<>();

    /**
     * What a test takes, with its set-up, when no mutant is on.
     *
     * @param mayRestOn what it and the tests that ran with it have reached. A static field may carry that to this one.
     * @param isAlone if not, the measures are the highest among those tests
     */
    record Baseline(
            SideRun.Outcome outcome,
            BitSet reached,
            BitSet mayRestOn,
            boolean isAlone,
            long steps,
            long bytes,
            Duration time) {
        TestInfo test() {
            return outcome.test();
        }

        /** By enough to use up half of the limits that the other sets. */
        boolean needsMoreThan(Baseline other) {
            return 2 * steps > SPARE_STEPS + FACTOR * other.steps
                    || 2 * bytes > SPARE_BYTES + FACTOR * other.bytes
                    || time.multipliedBy(2).compareTo(SPARE_TIME.plus(other.time)) > 0;
        }
    }

    /**
     * What some tests made of a mutant.
     *
     * @param test the one that caught it, if one did
     * @param reason how it was caught, or what kept a test from judging it
     */
    record Verdict(MutantResult.Status status, Optional<TestInfo> test, String reason) {
        static final Verdict SURVIVED = new Verdict(MutantResult.Status.SURVIVED, Optional.empty(), "");

        /** What these tests and some others make of it together. */
        Verdict plus(Verdict other) {
            return other.status.compareTo(status) < 0 ? other : this;
        }
    }

    /** The {@code end} is empty if the JVM was lost. */
    private record Trial(List<SideRun.Outcome> outcomes, Optional<Reply.TrialEnded> end) {}

    /** {@code workers} gives the one in which {@code tests} runs each. */
    public Trials(SideRun tests, Function<TestInfo, WorkerClient> workers, MutatedCode code) {
        this.tests = tests;
        this.workers = workers;
        this.count = code.count();
    }

    List<TestInfo> testsOfCells() {
        return tests.tests().stream()
                .filter(test -> tests.classOf(test).isEmpty())
                .toList();
    }

    /** A project's own tests, class by class. */
    List<List<TestInfo>> testsOfClasses() {
        Map<String, List<TestInfo>> byClass = new LinkedHashMap<>();
        for (TestInfo test : tests.tests()) {
            tests.classOf(test)
                    .ifPresent(name -> byClass.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(test));
        }
        return List.copyOf(byClass.values());
    }

    /**
     * Runs the test alone. That shows that it passes alone, and it reaches what a static initializer or a cache would
     * otherwise have run for an earlier test.
     */
    Baseline baseline(TestInfo test) throws InterruptedException {
        return together(List.of(test)).stream()
                .findFirst()
                .orElseGet(() -> new Baseline(
                        SideRun.Outcome.leftOut(test, "it ends the JVM that runs it"),
                        new BitSet(),
                        new BitSet(),
                        true,
                        0,
                        0,
                        Duration.ZERO));
    }

    /** Runs the tests in one set of fresh classes. Empty if they end their JVM. */
    List<Baseline> together(List<TestInfo> some) throws InterruptedException {
        long start = System.nanoTime();
        Trial trial = run(
                some,
                new Request.BeginTrial(MutantSwitch.NONE, count, Long.MAX_VALUE, Long.MAX_VALUE),
                Optional.empty());
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        if (trial.end().isEmpty()) {
            return List.of();
        }
        Reply.TrialEnded end = trial.end().get();
        BitSet all = reachOf(end, name -> true);
        return trial.outcomes().stream()
                .map(outcome -> new Baseline(
                        outcome,
                        reachOf(
                                end,
                                name -> name.isEmpty()
                                        || name.equals(outcome.test().name())),
                        all,
                        some.size() == 1,
                        end.steps(),
                        end.bytes(),
                        time))
                .toList();
    }

    private static BitSet reachOf(Reply.TrialEnded end, Predicate<String> isChosen) {
        BitSet reached = new BitSet();
        end.reached().forEach((test, numbers) -> {
            if (isChosen.test(test)) {
                reached.or(BitSet.valueOf(numbers));
            }
        });
        return reached;
    }

    /** Runs the tests up to the first that catches the mutant. */
    Verdict judge(int mutant, List<Baseline> chosen) throws InterruptedException {
        Map<WorkerClient, List<Baseline>> byWorker = chosen.stream()
                .collect(Collectors.groupingBy(
                        each -> workers.apply(each.test()), LinkedHashMap::new, Collectors.toList()));
        Verdict verdict = Verdict.SURVIVED;
        for (Map.Entry<WorkerClient, List<Baseline>> group : byWorker.entrySet()) {
            WorkerClient worker = group.getKey();
            warmUp(worker, group.getValue().get(0).test());
            verdict = verdict.plus(judgeInOneWorker(mutant, group.getValue()));
            if (verdict.status().isCaught()) {
                break;
            }
        }
        return verdict;
    }

    private void warmUp(WorkerClient worker, TestInfo test) throws InterruptedException {
        if (isCold(worker) && !leavingThreads.contains(test)) {
            baseline(test);
            if (isCold(worker)) {
                leavingThreads.add(test);
            }
        }
    }

    private boolean isCold(WorkerClient worker) {
        return warmedUp.getOrDefault(worker, -1) != worker.generation();
    }

    private Verdict judgeInOneWorker(int mutant, List<Baseline> chosen) throws InterruptedException {
        ToLongFunction<ToLongFunction<Baseline>> allowed =
                measure -> FACTOR * chosen.stream().mapToLong(measure).max().orElse(0);
        Trial trial = run(
                chosen.stream().map(Baseline::test).toList(),
                new Request.BeginTrial(
                        mutant,
                        count,
                        SPARE_STEPS + allowed.applyAsLong(Baseline::steps),
                        SPARE_BYTES + allowed.applyAsLong(Baseline::bytes)),
                Optional.of(SPARE_TIME.plusMillis(
                        allowed.applyAsLong(each -> each.time().toMillis()) / 3)));
        SideRun.Outcome last = trial.outcomes().get(trial.outcomes().size() - 1);
        Optional<TestInfo> test = Optional.of(last.test());
        String overrun = trial.end().map(Reply.TrialEnded::overrun).orElse("");
        if (!overrun.isEmpty()) {
            return new Verdict(MutantResult.Status.TIMEOUT, test, overrun);
        } else if (last.result().failures().stream().limit(1).anyMatch(FailureKind.TIMEOUT::matches)
                || trial.end().isEmpty()) {
            return new Verdict(MutantResult.Status.TIMEOUT, test, "It did not end in time, or ran out of memory.");
        } else if (isRed(last)) {
            return new Verdict(MutantResult.Status.KILLED, test, describe(last.result()));
        } else if (last.kind() != SideRun.Outcome.Kind.LEFT_OUT) {
            return Verdict.SURVIVED;
        }
        Verdict stopped = new Verdict(
                MutantResult.Status.UNDECIDED,
                Optional.empty(),
                "The test \"" + last.test().name() + "\" was stopped, since with this change "
                        + last.result().reason() + ".");
        Set<TestInfo> tried =
                trial.outcomes().stream().map(SideRun.Outcome::test).collect(Collectors.toSet());
        List<Baseline> rest =
                chosen.stream().filter(each -> !tried.contains(each.test())).toList();
        return rest.isEmpty() ? stopped : stopped.plus(judgeInOneWorker(mutant, rest));
    }

    private Trial run(List<TestInfo> chosen, Request.BeginTrial begin, Optional<Duration> limit)
            throws InterruptedException {
        WorkerClient worker = workers.apply(chosen.get(0));
        worker.checkAlive();
        int generation = worker.generation();
        worker.send(begin);
        List<SideRun.Outcome> outcomes = new ArrayList<>();
        // A worker that took the place of a lost one would run the rest without the mutant.
        tests.run(
                chosen,
                limit,
                outcome -> outcomes.add(outcome)
                        && (begin.mutant() == MutantSwitch.NONE || !endsTrial(outcome))
                        && worker.generation() == generation);
        return new Trial(outcomes, worker.generation() == generation ? end(worker) : Optional.empty());
    }

    private Optional<Reply.TrialEnded> end(WorkerClient worker) {
        try {
            int id = worker.newId();
            worker.send(new Request.EndTrial(id));
            Reply.TrialEnded end = (Reply.TrialEnded) worker.await(Set.of(id), () -> {});
            warmedUp.put(worker, worker.generation());
            if (!end.isClean()) {
                var unused = worker.abandon("");
            }
            return Optional.of(end);
        } catch (WorkerLost lost) {
            return Optional.empty();
        }
    }

    /** To JUnit, a test that was stopped has failed, and after a failure the worker cuts all code short until the trial ends. */
    private static boolean endsTrial(SideRun.Outcome outcome) {
        return outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT || isRed(outcome);
    }

    static boolean isRed(SideRun.Outcome outcome) {
        return outcome.kind() != SideRun.Outcome.Kind.LEFT_OUT
                && outcome.result().status().isRed();
    }

    private static String describe(TestResult red) {
        return red.failures().stream().findFirst().map(FailureText::inBrief).orElse(red.reason());
    }
}
