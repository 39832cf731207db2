package litmus.internal.engine;

import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.coverage.CountedCode;
import litmus.internal.coverage.CoverageData;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.coverage.CoverageSession;
import litmus.internal.result.CoverageReport;
import litmus.internal.session.SideRun;
import litmus.internal.suite.TestEntry;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.SessionOptions;
import org.jspecify.annotations.Nullable;

/** The {@link CoverageSession} of an {@link Engine}. It says which tests and which code count, and has the missing tests measured. */
public final class SessionCoverage implements CoverageSession {
    private final Engine engine;
    /** Why a test could not run aside, until it runs for a verdict. */
    private final Map<TestEntry, LeftOut> leftOut = new WeakHashMap<>();

    private final Set<TestEntry> ranAside = Collections.newSetFromMap(new WeakHashMap<>());
    /** In a whole run, the code that chapters ended with. A later one may replace it. */
    private final Set<CountedCode> ofChapters = new LinkedHashSet<>();

    private @Nullable CoverageData beforeResets;
    private @Nullable Painted painted;

    private record LeftOut(String why, Optional<TestResult> verdict) {}

    /** A page is described after every keystroke. */
    private record Painted(List<Object> basis, CoverageReport report) {}

    SessionCoverage(Engine engine) {
        this.engine = engine;
    }

    @Override
    public boolean isAvailable() {
        return engine.workspace().workerClient().isolation().isEmpty();
    }

    @Override
    public void measureWholeRun() {
        beforeResets = new CoverageData();
        recorder().leaveOutPresentDefinitions();
        beginWorkspace();
    }

    @Override
    public CoverageData recorded() {
        List<TestEntry> tests = tests();
        CoverageData data = recorder()
                .dataOf(
                        tests.stream().map(TestEntry::asCounted).toList(),
                        Stream.concat(ofChapters.stream(), code().stream()).toList());
        for (TestEntry test : tests) {
            if (leftOut.containsKey(test) && !recorder().knows(test)) {
                data.note("\"" + test.info().name() + "\" is not counted: "
                        + leftOut.get(test).why() + ".");
            }
        }
        Optional.ofNullable(beforeResets).ifPresent(data::addAll);
        return data;
    }

    @Override
    public CoverageData measure() throws InterruptedException {
        engine.cancellation().withoutInterrupts(() -> engine.workspace().suite().absorbChanges());
        try {
            leftOut.clear();
            runAside(test ->
                    (!test.hasCurrentVerdict() && !engine.workspace().suite().isClosed(test)) || lacksHits(test));
            CoverageData data = recorded();
            boolean isLive = engine.options().audience() != SessionOptions.Audience.HEADLESS;
            if (isLive
                    && (engine.document().isLive()
                            || leftOut.keySet().stream().anyMatch(TestEntry::hasCurrentVerdict))) {
                recorder().start();
            }
            return data;
        } finally {
            if (!recorder().isOn()) {
                stop();
            }
        }
    }

    @Override
    public void stop() {
        if (beforeResets == null) {
            recorder().stop();
            ranAside.clear();
            leftOut.clear();
            painted = null;
        }
    }

    /** After a cell or a save: measures the tests whose verdicts still hold although their hits do not. */
    void catchUp() {
        if (recorder().isOn() && beforeResets == null && !engine.cancellation().isCancelled()) {
            try {
                runAside(test -> test.hasCurrentVerdict()
                        && lacksHits(test)
                        && !(leftOut.containsKey(test)
                                && leftOut.get(test).verdict().equals(test.result())));
            } catch (InterruptedException interrupted) {
                // They are still missing after the next cell.
            }
        }
    }

    /** Empty unless coverage is on. It has only the code of cells, as run by these tests. */
    Optional<CoverageReport> ofCells(List<TestEntry> tests) {
        if (!recorder().isOn()) {
            return Optional.empty();
        }
        List<CountedCode> code =
                code().stream().filter(each -> each.start().file().isEmpty()).toList();
        List<Object> basis = List.of(recorder().version(), code, tests);
        if (painted == null || !painted.basis().equals(basis)) {
            painted = new Painted(
                    basis,
                    recorder()
                            .dataOf(tests.stream().map(TestEntry::asCounted).toList(), code)
                            .report(List.of(), true));
        }
        return Optional.of(painted.report());
    }

    /** Whether a save has given a method other probes without affecting its tests, as breaking a line does. */
    boolean hasOutdatedHitsInFiles() {
        if (!recorder().isOn()) {
            return false;
        }
        recorder().followCode();
        return tests().stream().anyMatch(recorder()::hasOutdatedHitsInFiles);
    }

    void endChapter() {
        if (beforeResets != null) {
            ofChapters.addAll(code());
        }
    }

    /** Before a reset. */
    void endWorkspace() {
        beforeResets = beforeResets == null ? null : recorded();
        ofChapters.clear();
        painted = null;
    }

    void beginWorkspace() {
        if (beforeResets != null) {
            recorder().start();
        }
    }

    private boolean lacksHits(TestEntry test) {
        // A whole run has had its probes from the start.
        return beforeResets == null
                && (!recorder().knows(test)
                        || recorder().hasOutdatedHits(test)
                        || recorder().hasSharedHits(test)
                        || (!ranAside.contains(test)
                                && !test.followsFiles()
                                && recorder().mayLackInitializers(test.asCounted())));
    }

    private void runAside(Predicate<TestEntry> isWanted) throws InterruptedException {
        recorder().followCode();
        Map<TestInfo, TestEntry> tests = new HashMap<>();
        tests().stream().filter(isWanted).forEach(test -> tests.put(test.info(), test));
        if (tests.isEmpty()) {
            return;
        }
        SideRun side = engine.sideRun(tests::containsKey);
        recorder()
                .measureAside(() -> side.run(side.tests(), Optional.empty(), outcome -> {
                    TestEntry test = Objects.requireNonNull(tests.get(outcome.test()));
                    ranAside.add(test);
                    if (outcome.kind() == SideRun.Outcome.Kind.RAN) {
                        test.probeHitsOnHost().forEach(hits -> recorder().add(test, hits, true));
                        recorder().keepAside(test);
                    } else {
                        leftOut.put(
                                test,
                                new LeftOut(
                                        outcome.kind() == SideRun.Outcome.Kind.LEFT_OUT
                                                ? outcome.result().reason()
                                                : "its set-up fails now",
                                        test.result()));
                        if (!engine.workspace().suite().isClosed(test)
                                && (!test.hasCurrentVerdict() || recorder().hasOutdatedHits(test))) {
                            recorder().forget(test);
                        }
                    }
                    return true;
                }));
    }

    /** Those that have been run, and can run the user's code. */
    private List<TestEntry> tests() {
        return engine.workspace().suite().tests().stream()
                .filter(TestEntry::canCoverCode)
                .toList();
    }

    private List<CountedCode> code() {
        Set<String> bodiesOfTests = engine.workspace().suite().tests().stream()
                .flatMap(test -> test.registeredMethod().stream())
                .collect(Collectors.toSet());
        return recorder().countedCode().stream()
                .filter(code -> !bodiesOfTests.contains(code.name()))
                .toList();
    }

    private CoverageRecorder recorder() {
        return engine.workspace().coverage();
    }
}
