package litmus.internal.engine;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import litmus.internal.mutant.MutationReport;
import litmus.internal.mutate.MutatedCode;
import litmus.internal.mutate.MutationRun;
import litmus.internal.mutate.Trials;
import litmus.internal.projecttest.ProjectTests;
import litmus.internal.session.MutationTesting;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.ClassPasses;
import litmus.internal.workerclient.WorkerClient;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** The {@link MutationTesting} of an {@link Engine}. Mutants run in a twin of the session's worker, which is then ended. */
final class SessionMutation implements MutationTesting {
    private final Engine engine;

    SessionMutation(Engine engine) {
        this.engine = engine;
    }

    @Override
    public MutationReport mutate(List<String> names, Predicate<TestInfo> tests, Location asked, Listener listener)
            throws InterruptedException {
        if (engine.workspace().workerClient().isolation().isPresent()) {
            return new MutationReport(
                    List.of(), List.of(), List.of("Mutants do not run while a submission is graded."));
        }

        Cancellation cancellation = engine.cancellation();
        Optional<MutationReport> report = cancellation.withoutInterrupts(() -> cancellation.withTimeoutPaused(() -> {
            try {
                return Optional.of(inTwin(names, tests, asked, listener));
            } catch (InterruptedException e) {
                return Optional.empty();
            }
        }));
        return report.orElseThrow(InterruptedException::new);
    }

    private MutationReport inTwin(List<String> names, Predicate<TestInfo> selection, Location asked, Listener listener)
            throws InterruptedException {
        WorkerClient own = engine.workspace().workerClient();
        WorkerClient worker = own.twin().openSilent();
        SessionSideRun tests = new SessionSideRun(engine, selection, worker);
        List<ClassPasses.InForce> inForce = new ArrayList<>();
        try {
            if (tests.tests().size() > tests.ofProject().size()) {
                // It starts while javac works.
                worker.guardEffects();
            }
            MutatedCode code = SessionMutants.compile(engine, names, asked);
            if (names.isEmpty() && !engine.definitionsBeforeResets().isEmpty()) {
                code.remark("The code above %reset is gone, and was not mutated.");
            }
            code.passes().forEach(pass -> inForce.add(own.passes().inCopies(pass)));

            Trials trials = new Trials(
                    tests,
                    test -> Optional.ofNullable(tests.ofProject().get(test))
                            .map(ProjectTests::lendWorkerOf)
                            .orElse(worker),
                    code);
            return new MutationRun(code, trials, listener)
                    .run(engine.workspace().suite().results().stream()
                            .filter(result -> result.status() == Status.FAILED || result.status() == Status.ERROR)
                            .map(TestResult::test)
                            .collect(toSet()));
        } finally {
            inForce.forEach(ClassPasses.InForce::close);
            own.twin().close();
            tests.ofProject().values().forEach(ProjectTests::takeBackWorkerOf);
        }
    }
}
