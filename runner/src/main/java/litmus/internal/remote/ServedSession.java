package litmus.internal.remote;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.engine.SessionMutants;
import litmus.internal.session.Session;
import litmus.internal.session.SideRun;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.Isolation;
import litmus.result.Status;
import litmus.result.TestInfo;

/** The server's session, which turns each request of a {@link RemoteSession} back into a call. */
final class ServedSession {
    /** The answer for a method that returns nothing. */
    private static final Boolean DONE = true;

    private final Session session;
    private final Optional<Isolation> isolation;
    private final TestNumbers numbers = new TestNumbers();
    private List<ProcessHandle> notedWorker = List.of();

    ServedSession(Session session, Optional<Isolation> isolation) {
        this.isolation = isolation;
        this.session = session;
    }

    Session session() {
        return session;
    }

    Object answer(ServerRequest request) {
        if (request instanceof ServerRequest.EvaluateCell evaluate) {
            return session.evaluate(evaluate.cell());
        } else if (request instanceof ServerRequest.ForgetCells forget) {
            session.forgetCells(forget.cellIds());
            return DONE;
        } else if (request instanceof ServerRequest.ListTests) {
            return encode(session.tests());
        } else if (request instanceof ServerRequest.ListTestsBefore before) {
            return encode(session.testsBefore(numbers.testWith(before.number())));
        } else if (request instanceof ServerRequest.ListResults) {
            return numbers.encodeResults(session.results(), true);
        } else if (request instanceof ServerRequest.RunPlan run) {
            return numbers.encodeResults(session.run(planOf(run)), false);
        } else if (request instanceof ServerRequest.RunAside run) {
            return runAside(run);
        } else if (request instanceof ServerRequest.CompileTests compile) {
            var unused = sideRunOf(compile.numbers());
            return DONE;
        } else if (request instanceof ServerRequest.ListMutants list) {
            return SessionMutants.of(session, list.name());
        } else if (request instanceof ServerRequest.AwaitThreads) {
            session.awaitThreads();
            return DONE;
        } else if (request instanceof ServerRequest.ListDefinitions) {
            return session.definitions();
        } else if (request instanceof ServerRequest.ListProblems problems) {
            return session.problemsIn(problems.cells());
        } else if (request instanceof ServerRequest.ListRemarks) {
            return session.remarks();
        } else if (request instanceof ServerRequest.ShowValue show) {
            return session.valueOf(show.variable());
        } else if (request instanceof ServerRequest.ListReporters) {
            return List.copyOf(session.reporterNames());
        } else if (request instanceof ServerRequest.CallReporter call) {
            return session.reporter(call.name())
                    .map(reporter -> RemoteReporter.call(reporter, call))
                    .orElse(new RemoteReporter.ReporterAnswer(false, "The reporter " + call.name() + " is gone."));
        } else if (request instanceof ServerRequest.CompleteText complete) {
            return session.complete(complete.text(), complete.cursor());
        } else if (request instanceof ServerRequest.InspectText inspect) {
            return session.inspect(inspect.text(), inspect.cursor());
        } else if (request instanceof ServerRequest.CheckCompleteness check) {
            return session.completeness(check.text());
        } else if (request instanceof ServerRequest.NoteWorker) {
            notedWorker = ProcessHandle.current().children().toList();
            return DONE;
        } else if (request instanceof ServerRequest.IsNotedWorkerAlive) {
            return notedWorker.stream().allMatch(ProcessHandle::isAlive);
        } else if (request instanceof ServerRequest.BeginTests begin) {
            isolation.orElseThrow().beginTests(begin.hiddenData());
            return DONE;
        } else if (request instanceof ServerRequest.SettleData settle) {
            return isolation.orElseThrow().settleData(settle.wasSetUp());
        } else if (request instanceof ServerRequest.ListPermits) {
            return isolation.orElseThrow().permits();
        } else if (request instanceof ServerRequest.MayRemember) {
            return isolation.orElseThrow().mayRemember();
        }
        throw new IllegalArgumentException("Not a request to a session: " + request);
    }

    /** Making one compiles its tests. */
    private SideRun sideRunOf(List<Integer> chosen) {
        return SideRun.of(session, test -> chosen.contains(numbers.numberOf(test)));
    }

    private List<SideRun.Outcome> runAside(ServerRequest.RunAside request) {
        SideRun side = sideRunOf(request.numbers());
        List<SideRun.Outcome> outcomes = new ArrayList<>();
        try {
            side.run(
                    side.tests(),
                    request.limitMillis().map(Duration::ofMillis),
                    outcome -> outcomes.add(outcome) && outcome.result().status() == Status.PASSED);
        } catch (InterruptedException stopped) {
            // The tests that ran are the answer.
        }
        return outcomes;
    }

    private List<TestNumbers.NumberedTest> encode(List<TestInfo> tests) {
        return tests.stream().map(numbers::encode).toList();
    }

    private TestPlan planOf(ServerRequest.RunPlan run) {
        Map<Integer, Integer> ranks = new HashMap<>();
        run.numbers().forEach(number -> ranks.put(number, ranks.size()));
        Comparator<TestInfo> byRank = Comparator.comparingInt(test -> ranks.getOrDefault(numbers.numberOf(test), 0));
        return new TestPlan(
                test -> ranks.containsKey(numbers.numberOf(test)),
                tests -> tests.stream().sorted(byRank).toList(),
                run.parallel(),
                run.timeoutMillis().map(Duration::ofMillis));
    }
}
