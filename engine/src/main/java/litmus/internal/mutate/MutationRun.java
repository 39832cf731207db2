package litmus.internal.mutate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import litmus.internal.mutant.Mutant;
import litmus.internal.mutant.MutantResult;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutant.MutationReport.LeftOutTest;
import litmus.internal.mutant.MutationReport.MutatedText;
import litmus.internal.mutate.Trials.Baseline;
import litmus.internal.mutate.Trials.Verdict;
import litmus.internal.session.MutationTesting;
import litmus.internal.session.SideRun;
import litmus.internal.source.Source;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.session.Event;

/** Learns which tests pass and what they reach, and then gives each mutant its verdict. */
public final class MutationRun {
    private static final long PROGRESS_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    private static final int BATCH = 16;

    private final MutatedCode code;
    private final Trials trials;
    private final MutationTesting.Listener listener;
    private final Map<TestInfo, Baseline> usable = new LinkedHashMap<>();
    private final BitSet reachedByOthers = new BitSet();
    private final List<LeftOutTest> leftOut = new ArrayList<>();
    private final Map<Integer, MutantResult> results = new TreeMap<>();
    /** The tests that have caught a mutant, the latest last. Neighbouring mutants often fall to the same test. */
    private final List<TestInfo> killers = new ArrayList<>();

    private final String progressId = "mutants-" + Long.toHexString(System.nanoTime());
    private long lastProgress = System.nanoTime();

    public MutationRun(MutatedCode code, Trials trials, MutationTesting.Listener listener) {
        this.code = code;
        this.trials = trials;
        this.listener = listener;
    }

    /** Takes the tests that are red in the session. */
    public MutationReport run(Set<TestInfo> red) throws InterruptedException {
        try {
            if (!code.mutants().isEmpty()) {
                learnTestsOfCells(red);
                learnTestsOfClasses(red);
            }
            for (Map.Entry<Integer, Mutant> each : code.mutants().entrySet()) {
                progress(
                        results.size(),
                        code.mutants().size(),
                        "mutants of " + each.getValue().owner());
                results.put(each.getKey(), judge(each.getKey(), each.getValue()));
            }
            return report();
        } catch (InterruptedException e) {
            listener.interrupted(report(), code.mutants().size());
            throw e;
        }
    }

    /** Most tests reach nothing of one method. So after one that does not, the next few are first tried together. */
    private void learnTestsOfCells(Set<TestInfo> red) throws InterruptedException {
        List<TestInfo> tests = trials.testsOfCells();
        boolean mayPassOver = false;
        int aloneUntil = 0;
        for (int next = 0; next < tests.size(); ) {
            progress(next, tests.size(), "finding what " + tests.get(next).name() + " reaches");
            if (mayPassOver && next >= aloneUntil) {
                List<Baseline> batch = trials.together(tests.subList(next, Math.min(tests.size(), next + BATCH)));
                if (!batch.isEmpty() && batch.get(0).mayRestOn().isEmpty()) {
                    batch.forEach(idle -> noteIfLeftOut(idle.outcome(), red));
                    next += batch.size();
                } else {
                    aloneUntil = next + BATCH;
                }
            } else {
                Baseline baseline = trials.baseline(tests.get(next++));
                mayPassOver = baseline.reached().isEmpty();
                learn(baseline, red);
            }
        }
    }

    /** To load a project and launch JUnit takes far longer than most tests do, so a test runs alone only if something hangs on it. */
    private void learnTestsOfClasses(Set<TestInfo> red) throws InterruptedException {
        List<List<TestInfo>> classes = trials.testsOfClasses();
        for (int next = 0; next < classes.size(); next++) {
            List<TestInfo> tests = classes.get(next);
            progress(next, classes.size(), "finding what " + tests.get(0).name() + " reaches");
            Map<TestInfo, Baseline> together = new HashMap<>();
            trials.together(tests).forEach(baseline -> together.put(baseline.test(), baseline));
            for (TestInfo test : tests) {
                Baseline baseline = together.get(test);
                boolean isInDoubt = baseline == null || (Trials.isRed(baseline.outcome()) && !red.contains(test));
                learn(isInDoubt ? trials.baseline(test) : requireNonNull(baseline), red);
            }
        }
    }

    private void learn(Baseline baseline, Set<TestInfo> red) {
        boolean isLeftOut = noteIfLeftOut(baseline.outcome(), red);
        if (isLeftOut) {
            reachedByOthers.or(baseline.reached());
        }
        boolean isUsable = !isLeftOut && baseline.outcome().result().status() == Status.PASSED;
        usable.compute(baseline.test(), (test, earlier) -> isUsable ? baseline : null);
    }

    private boolean noteIfLeftOut(SideRun.Outcome outcome, Set<TestInfo> red) {
        String reason = red.contains(outcome.test())
                ? "it fails"
                : outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT
                        ? outcome.result().reason()
                        : outcome.result().status().isRed() ? "it fails when it runs apart from the others" : "";
        return !reason.isEmpty() && leftOut.add(new LeftOutTest(outcome.test().name(), reason));
    }

    private MutantResult judge(int number, Mutant mutant) throws InterruptedException {
        while (true) {
            List<String> names = usable.values().stream()
                    .filter(each -> each.reached().get(number))
                    .map(each -> each.test().name())
                    .toList();
            Verdict verdict = tryOn(
                    number,
                    usable.values().stream()
                            .filter(each -> each.mayRestOn().get(number))
                            .toList());
            if (verdict.test().isPresent()) {
                TestInfo killer = verdict.test().get();
                killers.remove(killer);
                killers.add(killer);
                if (!isConfirmed(requireNonNull(usable.get(killer)), verdict)) {
                    continue;
                }
            } else if (names.isEmpty() && verdict.equals(Verdict.SURVIVED)) {
                return new MutantResult(
                        mutant,
                        MutantResult.Status.UNCOVERED,
                        names,
                        "",
                        reachedByOthers.get(number) ? "Only tests that were left out run this code." : "");
            }
            return new MutantResult(
                    mutant,
                    verdict.status(),
                    names,
                    verdict.test().map(TestInfo::name).orElse(""),
                    verdict.reason());
        }
    }

    /** A test that was measured among others may have needed one of them, to pass or to be that quick. So it now runs alone. */
    private boolean isConfirmed(Baseline killer, Verdict verdict) throws InterruptedException {
        if (killer.isAlone()) {
            return true;
        }
        Baseline alone = trials.baseline(killer.test());
        learn(alone, Set.of());
        return usable.containsKey(killer.test())
                && (verdict.status() == MutantResult.Status.KILLED || !alone.needsMoreThan(killer));
    }

    /** The likeliest test goes first and alone, as a run of several has to keep the notebook's order. */
    private Verdict tryOn(int mutant, List<Baseline> tests) throws InterruptedException {
        Optional<Baseline> favourite = tests.stream()
                .filter(each -> killers.contains(each.test()))
                .max(Comparator.comparingInt(each -> killers.indexOf(each.test())));
        Verdict verdict = trials.judge(mutant, favourite.stream().toList());
        return verdict.status().isCaught()
                ? verdict
                : verdict.plus(trials.judge(
                        mutant,
                        tests.stream()
                                .filter(each -> !favourite.equals(Optional.of(each)))
                                .toList()));
    }

    private void progress(int done, int total, String running) {
        if (System.nanoTime() - lastProgress > PROGRESS_NANOS) {
            lastProgress = System.nanoTime();
            listener.progress(new Event.Progress(progressId, done, total, running));
        }
    }

    private MutationReport report() {
        Map<Source, List<MutantResult>> bySource = new LinkedHashMap<>();
        results.forEach((number, result) -> bySource.computeIfAbsent(code.sourceOf(number), key -> new ArrayList<>())
                .add(result));
        List<MutatedText> texts = new ArrayList<>();
        bySource.forEach((source, own) -> {
            own.sort(Comparator.comparingInt(result -> result.mutant().offset()));
            texts.add(new MutatedText(source.locate(0), source.text(), List.copyOf(own)));
        });
        texts.sort(Comparator.comparing(
                MutatedText::start,
                Comparator.comparing(Location::file)
                        .thenComparingInt(Location::cell)
                        .thenComparingInt(Location::line)));
        return new MutationReport(texts, List.copyOf(leftOut), List.copyOf(code.remarks()));
    }
}
