package litmus.internal.remote;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.session.Cell;
import litmus.internal.workerclient.Isolation;
import litmus.report.FileResults;

/**
 * From the client to the server, which gives each but {@link InterruptCell} one answer, after any events. Most stand for
 * the method of {@code Session} with a like name, and are answered with what that returns.
 */
sealed interface ServerRequest {
    /**
     * Answered with the error, if any, that kept the session from opening.
     *
     * @param isolation for a graded session, which also ignores the {@code LITMUS_*} variables and sends no events
     */
    record OpenSession(RemoteOptions options, Optional<Isolation.Rules> isolation) implements ServerRequest {}

    /** Closes any session, and has the next one leave its worker to be started through this folder. */
    record Renew(String workerFolder) implements ServerRequest {}

    /** Needs no open session. */
    record RunTestCommand(List<String> arguments) implements ServerRequest {}

    record InterruptCell() implements ServerRequest {}

    record EvaluateCell(Cell cell) implements ServerRequest {}

    record ForgetCells(List<String> cellIds) implements ServerRequest {}

    record ListTests() implements ServerRequest {}

    record ListTestsBefore(int number) implements ServerRequest {}

    record ListResults() implements ServerRequest {}

    /** Runs the tests with these numbers, in this order. */
    record RunPlan(List<Integer> numbers, boolean parallel, Optional<Long> timeoutMillis) implements ServerRequest {}

    /** Runs the tests with these numbers in a fresh copy, up to the first that does not pass. */
    record RunAside(List<Integer> numbers, Optional<Long> limitMillis) implements ServerRequest {}

    /** Compiles the tests with these numbers in one pass, and runs none. */
    record CompileTests(List<Integer> numbers) implements ServerRequest {}

    record ListMutants(String name) implements ServerRequest {}

    record AwaitThreads() implements ServerRequest {}

    record ListDefinitions() implements ServerRequest {}

    record ListProblems(List<Cell> cells) implements ServerRequest {}

    record ListRemarks() implements ServerRequest {}

    record ShowValue(String variable) implements ServerRequest {}

    record ListReporters() implements ServerRequest {}

    /** Answered with whether the reporter takes these options, and its text or its failure if there are files. */
    record CallReporter(String name, Map<String, String> options, Optional<List<FileResults>> files)
            implements ServerRequest {}

    record CompleteText(String text, int cursor) implements ServerRequest {}

    record InspectText(String text, int cursor) implements ServerRequest {}

    record CheckCompleteness(String text) implements ServerRequest {}

    /** Notes the JVM that now runs the user's code. */
    record NoteWorker() implements ServerRequest {}

    record IsNotedWorkerAlive() implements ServerRequest {}

    record BeginTests(Map<String, byte[]> hiddenData) implements ServerRequest {}

    record SettleData(boolean wasSetUp) implements ServerRequest {}

    record ListPermits() implements ServerRequest {}

    record MayRemember() implements ServerRequest {}
}
