package litmus.internal.engine;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import litmus.ctest.CTest;
import litmus.ctest.CTestState;
import litmus.internal.select.Selection;
import litmus.internal.session.TestPlan;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Event;

/** Answers {@code ctest_do}. */
final class CTestRuns {
    private CTestRuns() {}

    static Request.TestsRan run(Reply.TestsWanted wanted, CellRun cell) {
        Selection selection;
        try {
            selection = (wanted.regex().isEmpty() ? Selection.DEFAULT : Selection.DEFAULT.regex(wanted.regex()))
                    .minLevel(wanted.minLevel());
        } catch (IllegalArgumentException e) {
            return new Request.TestsRan(List.of(), String.valueOf(e.getMessage()));
        }
        if (wanted.dryRun()) {
            List<TestInfo> listed =
                    cell.engine().tests().stream().filter(selection).toList();
            listed.forEach(test -> cell.show(new Event.Notice(test.name())));
            return new Request.TestsRan(
                    listed.stream()
                            .map(test -> CTest.of(test, CTestState.PENDING))
                            .toList(),
                    "");
        }
        List<TestResult> results =
                cell.engine().run(new TestPlan(selection, UnaryOperator.identity(), true, Optional.empty()));
        cell.showResults(results);
        return new Request.TestsRan(
                results.stream()
                        .map(result -> CTest.of(result.test(), CTestState.of(result.status())))
                        .toList(),
                "");
    }
}
