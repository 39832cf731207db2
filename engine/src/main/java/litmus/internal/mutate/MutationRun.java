package litmus.internal.mutate;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

    private final MutatedCode code;
    private final Trials trials;
    private final MutationTesting.Listener listener;
    private final List<Baseline> usable = new ArrayList<>();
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
                learnTests(red);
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
    private void learnTests(Set<TestInfo> red) throws InterruptedException {
        List<TestInfo> tests = trials.tests();
        boolean mayPassOver = false;
        int aloneUntil = 0;
        for (int next = 0; next < tests.size(); ) {
            progress(next, tests.size(), "finding what " + tests.get(next).name() + " reaches");
            if (mayPassOver && next >= aloneUntil) {
                List<SideRun.Outcome> idle = trials.passOver(tests.subList(next, tests.size()));
                idle.forEach(outcome -> noteIfLeftOut(outcome, red));
                aloneUntil = idle.isEmpty() ? next + Trials.BATCH : 0;
                next += idle.size();
            } else {
                Baseline baseline = trials.baseline(tests.get(next++));
                mayPassOver = baseline.reached().isEmpty();
                if (noteIfLeftOut(baseline.outcome(), red)) {
                    reachedByOthers.or(baseline.reached());
                } else if (baseline.outcome().result().status() == Status.PASSED) {
                    usable.add(baseline);
                }
            }
        }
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
        List<Baseline> reaching =
                usable.stream().filter(each -> each.reached().get(number)).toList();
        List<String> names =
                reaching.stream().map(each -> each.outcome().test().name()).toList();
        if (reaching.isEmpty()) {
            return new MutantResult(
                    mutant,
                    MutantResult.Status.UNCOVERED,
                    names,
                    "",
                    reachedByOthers.get(number) ? "Only tests that were left out run this code." : "");
        }
        // The likeliest test goes first and alone, as a run of several has to keep the notebook's order.
        Baseline first = Collections.max(
                reaching,
                Comparator.comparingInt(each -> killers.indexOf(each.outcome().test())));
        boolean hasFavourite = killers.contains(first.outcome().test());
        Verdict verdict = trials.judge(number, hasFavourite ? List.of(first) : reaching);
        if (hasFavourite && !verdict.status().isCaught() && reaching.size() > 1) {
            Verdict others = trials.judge(
                    number,
                    reaching.stream().filter(each -> !each.equals(first)).toList());
            verdict = others.status().isCaught() || verdict.reason().isEmpty() ? others : verdict;
        }
        verdict.test().ifPresent(killer -> {
            killers.remove(killer);
            killers.add(killer);
        });
        return new MutantResult(
                mutant,
                verdict.status(),
                names,
                verdict.test().map(TestInfo::name).orElse(""),
                verdict.reason());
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
