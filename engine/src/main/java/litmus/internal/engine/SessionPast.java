package litmus.internal.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.session.Definition;
import litmus.internal.suite.LateFailures;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Location;
import litmus.result.TestResult;

/** What a headless run reports and its workspace does not hold: all from before a reset, and the failures of no test. */
final class SessionPast {
    private final List<TestResult> results = new ArrayList<>();
    private final List<Definition> definitions = new ArrayList<>();

    void awaitThreads(Workspace workspace) {
        workspace.suite().lateFailures().awaitThreads().ifPresent(results::add);
    }

    /** The worker ended between two cells, so that no test and no cell failed for it. */
    void noteLoss(WorkerLost lost) {
        results.add(LateFailures.ofNoTest(lost.failureAt(Location.UNKNOWN)));
    }

    /** Lets the workspace finish its tests, and keeps what it then has. */
    void retire(Workspace workspace) {
        workspace.suite().closeScope();
        awaitThreads(workspace);
        results.addAll(workspace.suite().results());
        definitions.addAll(workspace.definitions().describe());
    }

    List<TestResult> resultsWith(Workspace current) {
        return Stream.concat(results.stream(), current.suite().results().stream())
                .toList();
    }

    List<Definition> definitions() {
        return List.copyOf(definitions);
    }
}
