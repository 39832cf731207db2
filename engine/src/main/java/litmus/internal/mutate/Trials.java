package litmus.internal.mutate;

import java.time.Duration;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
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
    static final int BATCH = 16;

    private final SideRun tests;
    private final Function<TestInfo, WorkerClient> workers;
    private final int count;
    /** For each worker, its generation when it last ended a trial. A new JVM is slow and allocates a lot. */
    private final Map<WorkerClient, Integer> warmedUp = new HashMap<>();

    /** What a test takes, with its set-up, when no mutant is on. */
    record Baseline(SideRun.Outcome outcome, BitSet reached, long steps, long bytes, Duration time) {}

    /**
     * What some tests made of a mutant.
     *
     * @param test the one that caught it, if one did
     * @param reason how it was caught, or what kept a test from judging it
     */
    record Verdict(MutantResult.Status status, Optional<TestInfo> test, String reason) {}

    /** The {@code end} is empty if the JVM was lost. */
    private record Trial(List<SideRun.Outcome> outcomes, Optional<Reply.TrialEnded> end) {}

    /** {@code workers} gives the one in which {@code tests} runs each. */
    public Trials(SideRun tests, Function<TestInfo, WorkerClient> workers, MutatedCode code) {
        this.tests = tests;
        this.workers = workers;
        this.count = code.count();
    }

    List<TestInfo> tests() {
        return tests.tests();
    }

    /**
     * Runs the test alone. That shows that it passes alone, and it reaches what a static initializer or a cache would
     * otherwise have run for an earlier test.
     */
    Baseline baseline(TestInfo test) throws InterruptedException {
        long start = System.nanoTime();
        Trial trial = run(List.of(test), withNoMutant(), Optional.empty());
        Duration time = Duration.ofNanos(System.nanoTime() - start);
        return trial.end()
                .map(end -> new Baseline(
                        trial.outcomes().get(0), BitSet.valueOf(end.reached()), end.steps(), end.bytes(), time))
                .orElseGet(() -> new Baseline(
                        SideRun.Outcome.leftOut(test, "it ends the JVM that runs it"), new BitSet(), 0, 0, time));
    }

    /** The outcomes of the first few of these tests, run together. Empty unless they reach no mutant at all. */
    List<SideRun.Outcome> passOver(List<TestInfo> some) throws InterruptedException {
        WorkerClient worker = workers.apply(some.get(0));
        List<TestInfo> batch = some.stream()
                .limit(BATCH)
                .takeWhile(test -> workers.apply(test).equals(worker))
                .toList();
        Trial trial = run(batch, withNoMutant(), Optional.empty());
        return trial.end().filter(end -> end.reached().length == 0).isPresent() ? trial.outcomes() : List.of();
    }

    private Request.BeginTrial withNoMutant() {
        return new Request.BeginTrial(MutantSwitch.NONE, count, Long.MAX_VALUE, Long.MAX_VALUE);
    }

    /** Runs the tests up to the first that catches the mutant. */
    Verdict judge(int mutant, List<Baseline> chosen) throws InterruptedException {
        Map<WorkerClient, List<Baseline>> byWorker = chosen.stream()
                .collect(Collectors.groupingBy(
                        each -> workers.apply(each.outcome().test()), LinkedHashMap::new, Collectors.toList()));
        Verdict verdict = new Verdict(MutantResult.Status.SURVIVED, Optional.empty(), "");
        for (Map.Entry<WorkerClient, List<Baseline>> group : byWorker.entrySet()) {
            WorkerClient worker = group.getKey();
            boolean wasCold = warmedUp.getOrDefault(worker, -1) != worker.generation();
            Verdict own = judgeInOneWorker(mutant, group.getValue());
            if (wasCold && own.status() == MutantResult.Status.TIMEOUT) {
                baseline(group.getValue().get(0).outcome().test());
                own = judgeInOneWorker(mutant, group.getValue());
            }
            if (own.status().isCaught()) {
                return own;
            }
            verdict = own.reason().isEmpty() ? verdict : own;
        }
        return verdict;
    }

    private Verdict judgeInOneWorker(int mutant, List<Baseline> chosen) throws InterruptedException {
        ToLongFunction<ToLongFunction<Baseline>> allowed =
                measure -> FACTOR * chosen.stream().mapToLong(measure).max().orElse(0);
        Trial trial = run(
                chosen.stream().map(each -> each.outcome().test()).toList(),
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
        }
        return new Verdict(
                MutantResult.Status.SURVIVED,
                Optional.empty(),
                trial.outcomes().stream()
                        .filter(outcome -> outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT)
                        .findFirst()
                        .map(outcome ->
                                "The test \"" + outcome.test().name() + "\" was stopped, since with this change "
                                        + outcome.result().reason() + ".")
                        .orElse(""));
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
                        && (begin.mutant() == MutantSwitch.NONE || !isRed(outcome))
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

    private static boolean isRed(SideRun.Outcome outcome) {
        return outcome.kind() != SideRun.Outcome.Kind.LEFT_OUT
                && outcome.result().status().isRed();
    }

    private static String describe(TestResult red) {
        return red.failures().stream().findFirst().map(FailureText::inBrief).orElse(red.reason());
    }
}
