package litmus.internal.engine;

import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.projecttest.ProjectTest;
import litmus.internal.projecttest.ProjectTests;
import litmus.internal.session.SideRun;
import litmus.internal.suite.CellSideRun;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.TestInfo;

/** The {@link SideRun} of an {@link Engine}: the tests of cells, and then a project's own. */
final class SessionSideRun implements SideRun {
    private final Engine engine;
    private final CellSideRun ofCells;
    private final Map<TestInfo, ProjectTest> ofProject = new LinkedHashMap<>();

    /** The tests of cells run in {@code worker}. */
    SessionSideRun(Engine engine, Predicate<TestInfo> selection, WorkerClient worker) {
        this.engine = engine;
        this.ofCells = engine.workspace().suite().onRequest().sideRun(selection, worker);
        engine.project().ifOpen().stream()
                .filter(open ->
                        engine.workspace().suite().declarer().fileTests().areDeclared())
                .flatMap(open -> open.ownTests().stream())
                .filter(test -> selection.test(test.info()))
                .forEach(test -> ofProject.put(test.info(), test));
    }

    /** Those of its tests that are a project's own. */
    Map<TestInfo, ProjectTest> ofProject() {
        return ofProject;
    }

    @Override
    public List<TestInfo> tests() {
        return Stream.concat(ofCells.tests().stream(), ofProject.keySet().stream())
                .toList();
    }

    @Override
    public Optional<String> classOf(TestInfo test) {
        return Optional.ofNullable(ofProject.get(test)).map(ProjectTest::className);
    }

    @Override
    public void run(Collection<TestInfo> tests, Optional<Duration> limit, Predicate<Outcome> goesOn)
            throws InterruptedException {
        Cancellation cancellation = engine.cancellation();
        List<ProjectTest> own =
                tests.stream().map(ofProject::get).filter(Objects::nonNull).toList();
        cancellation.withoutInterrupts(() -> cancellation.withTimeoutPaused(() -> ofCells.run(tests, limit, goesOn)
                && ProjectTests.runAside(own, limit.orElse(engine.options().testTimeout()), goesOn)));
        if (cancellation.isCancelled()) {
            throw new InterruptedException();
        }
    }
}
