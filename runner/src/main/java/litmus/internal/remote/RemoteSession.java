package litmus.internal.remote;

import static litmus.internal.remote.ServerProcess.expect;

import java.io.IOException;
import java.time.Duration;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import litmus.internal.mutant.Mutant;
import litmus.internal.remote.TestNumbers.NumberedResult;
import litmus.internal.remote.TestNumbers.NumberedTest;
import litmus.internal.session.Cell;
import litmus.internal.session.CellFailure;
import litmus.internal.session.CompileProblem;
import litmus.internal.session.Completeness;
import litmus.internal.session.Completions;
import litmus.internal.session.Definition;
import litmus.internal.session.Session;
import litmus.internal.session.SideRun;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.Isolation;
import litmus.report.Reporter;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import litmus.session.Event;
import litmus.session.SessionOptions;

/**
 * A session that lives in a {@link ServerProcess}, which it closes with itself. Any method but {@link #close} may throw
 * {@link ServerLost}. It runs in the server's folder, selects the tests that are not hidden, and has empty input.
 */
public final class RemoteSession implements Session {
    private final ServerProcess server;
    /** Empty for an isolated session, whose server must send no events. */
    private final Optional<Consumer<Event>> events;

    private final TestNumbers numbers = new TestNumbers();

    private RemoteSession(ServerProcess server, Optional<Consumer<Event>> events) {
        this.server = server;
        this.events = events;
    }

    /**
     * Opens a session as {@code Sessions.open} does.
     *
     * @param events called on the thread that uses the session, so what is shown between two calls comes with the second
     * @throws CellFailure if a setting is malformed or the start-up script fails
     */
    public static RemoteSession open(ServerProcess server, SessionOptions options, Consumer<Event> events) {
        return new RemoteSession(server, Optional.of(events)).opened(options, Optional.empty());
    }

    /** Opens a graded session. It ignores the {@code LITMUS_*} variables, and its output never leaves the server. */
    public static RemoteSession openIsolated(ServerProcess server, SessionOptions options, Isolation.Rules rules) {
        return new RemoteSession(server, Optional.empty()).opened(options, Optional.of(rules));
    }

    private RemoteSession opened(SessionOptions options, Optional<Isolation.Rules> isolation) {
        try {
            ServerRequest open = new ServerRequest.OpenSession(RemoteOptions.of(options), isolation);
            Optional<CellError> refusal = askOptional(CellError.class, open);
            if (refusal.isPresent()) {
                throw new CellFailure(refusal.get());
            }
            return this;
        } catch (RuntimeException failed) {
            close();
            throw failed;
        }
    }

    /** Gives a check of whether the current worker, which holds every value, is still alive. */
    public BooleanSupplier watchWorker() {
        ask(Boolean.class, new ServerRequest.NoteWorker());
        return () -> ask(Boolean.class, new ServerRequest.IsNotedWorkerAlive());
    }

    /** See {@link Isolation#beginTests}. */
    public void beginTests(Map<String, byte[]> hiddenData) {
        ask(Boolean.class, new ServerRequest.BeginTests(hiddenData));
    }

    /** See {@link Isolation#settleData}. */
    public List<String> settleData(boolean wasSetUp) {
        return askList(String.class, new ServerRequest.SettleData(wasSetUp));
    }

    /** See {@link Isolation#permits}. */
    public List<String> permits() {
        return askList(String.class, new ServerRequest.ListPermits());
    }

    /** See {@link Isolation#mayRemember}. */
    public boolean mayRemember() {
        return ask(Boolean.class, new ServerRequest.MayRemember());
    }

    /** Compiles these tests in one pass, which saves time if they are then run one by one. */
    public void compile(Predicate<TestInfo> selection) {
        ask(
                Boolean.class,
                new ServerRequest.CompileTests(tests().stream()
                        .filter(selection)
                        .map(numbers::numberOf)
                        .toList()));
    }

    /** Runs the tests as a {@link SideRun} does, up to the first that does not pass. */
    public List<SideRun.Outcome> runAside(List<TestInfo> tests, Optional<Duration> limit) {
        return askList(
                SideRun.Outcome.class,
                new ServerRequest.RunAside(
                        tests.stream().map(numbers::numberOf).toList(), limit.map(Duration::toMillis)));
    }

    /** Those of a method or class, without running any. None if there is no such definition. */
    public List<Mutant> mutantsOf(String name) {
        return askList(Mutant.class, new ServerRequest.ListMutants(name));
    }

    @Override
    public Optional<CellError> evaluate(Cell cell) {
        return askOptional(CellError.class, new ServerRequest.EvaluateCell(cell));
    }

    @Override
    public void forgetCells(Collection<String> cellIds) {
        ask(Boolean.class, new ServerRequest.ForgetCells(List.copyOf(cellIds)));
    }

    @Override
    public void interrupt() {
        server.send(new ServerRequest.InterruptCell());
    }

    @Override
    public List<TestInfo> tests() {
        return askTests(new ServerRequest.ListTests());
    }

    @Override
    public List<TestInfo> testsBefore(TestInfo test) {
        List<TestInfo> declared = tests();
        int index = declared.indexOf(test);
        return index < 0
                ? List.of()
                : askTests(new ServerRequest.ListTestsBefore(numbers.numberOf(declared.get(index))));
    }

    @Override
    public List<TestResult> results() {
        return askResults(new ServerRequest.ListResults(), true);
    }

    /** The plan's selection and order are code, so they are applied here. */
    @Override
    public List<TestResult> run(TestPlan plan) {
        List<TestInfo> selected = tests().stream().filter(plan.selection()).toList();
        List<Integer> ordered =
                plan.order().apply(selected).stream().map(numbers::numberOf).toList();
        return askResults(
                new ServerRequest.RunPlan(
                        ordered, plan.parallel(), plan.timeout().map(Duration::toMillis)),
                false);
    }

    @Override
    public void awaitThreads() {
        ask(Boolean.class, new ServerRequest.AwaitThreads());
    }

    @Override
    public List<Definition> definitions() {
        return askList(Definition.class, new ServerRequest.ListDefinitions());
    }

    @Override
    public List<CompileProblem> problemsIn(List<Cell> cells) {
        return askList(CompileProblem.class, new ServerRequest.ListProblems(cells));
    }

    @Override
    public List<String> remarks() {
        return askList(String.class, new ServerRequest.ListRemarks());
    }

    @Override
    public Optional<String> valueOf(String variable) {
        return askOptional(String.class, new ServerRequest.ShowValue(variable));
    }

    @Override
    public Set<String> reporterNames() {
        return new LinkedHashSet<>(askList(String.class, new ServerRequest.ListReporters()));
    }

    @Override
    public Optional<Reporter> reporter(String name) {
        return reporterNames().contains(name)
                ? Optional.of(new RemoteReporter(name, call -> ask(RemoteReporter.ReporterAnswer.class, call)))
                : Optional.empty();
    }

    @Override
    public Completions complete(String text, int cursor) {
        return ask(Completions.class, new ServerRequest.CompleteText(text, cursor));
    }

    @Override
    public Optional<String> inspect(String text, int cursor) {
        return askOptional(String.class, new ServerRequest.InspectText(text, cursor));
    }

    @Override
    public Completeness completeness(String text) {
        return ask(Completeness.class, new ServerRequest.CheckCompleteness(text));
    }

    @Override
    public void close() {
        server.close();
    }

    private <T> T ask(Class<T> type, ServerRequest request) {
        server.send(request);
        Object next = server.receive();
        for (; events.isPresent() && next instanceof Event event; next = server.receive()) {
            events.get().accept(event);
        }
        return expect(type, next);
    }

    private <T> Optional<T> askOptional(Class<T> type, ServerRequest request) {
        Optional<?> answer = ask(Optional.class, request);
        return answer.map(value -> expect(type, value));
    }

    private <T> List<T> askList(Class<T> type, ServerRequest request) {
        List<?> answer = ask(List.class, request);
        return answer.stream().map(value -> expect(type, value)).toList();
    }

    private List<TestInfo> askTests(ServerRequest request) {
        List<NumberedTest> sent = askList(NumberedTest.class, request);
        return decoded(() -> sent.stream().map(numbers::decode).toList());
    }

    private List<TestResult> askResults(ServerRequest request, boolean areAll) {
        List<NumberedResult> sent = askList(NumberedResult.class, request);
        return decoded(() -> numbers.decodeResults(sent, areAll));
    }

    /** A hostile server may refer to a test or a result that it never sent. */
    private static <T> T decoded(Supplier<T> decoding) {
        try {
            return decoding.get();
        } catch (IndexOutOfBoundsException | NoSuchElementException | ClassCastException damaged) {
            throw new ServerLost(new IOException("A damaged answer", damaged));
        }
    }
}
