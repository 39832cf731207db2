package litmus.internal.sandbox;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import litmus.internal.mutant.Mutant;
import litmus.internal.process.ProcessTree;
import litmus.internal.remote.RemoteSession;
import litmus.internal.remote.ServerLost;
import litmus.internal.remote.ServerProcess;
import litmus.internal.result.FailureKind;
import litmus.internal.session.Cell;
import litmus.internal.session.CompileProblem;
import litmus.internal.session.Definition;
import litmus.internal.session.Session;
import litmus.internal.session.SideRun;
import litmus.internal.session.TestPlan;
import litmus.internal.workerclient.OutsideWorker;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;
import org.jspecify.annotations.Nullable;

/**
 * A fresh session for code that may be hostile. Every call has a time limit, and no output is passed on. Open and close
 * it on one thread, because the sandbox is killed when the thread that opened it ends.
 */
public final class Sandbox implements AutoCloseable {
    /** Extra time for compiling and stopping, on top of the limit that the session itself enforces. */
    private static final Duration GRACE = Duration.ofSeconds(60);

    private static final Duration START_LIMIT = GRACE.multipliedBy(2);

    private final SandboxSettings settings;
    private final SandboxProcess process;
    /** Null if the server is in the worker's sandbox. */
    private final @Nullable WarmCompiler compiler;

    private final RemoteSession session;
    private final BooleanSupplier hasFirstWorker;
    /** By identity, as two tests may be alike in name, tags and place. */
    private final IdentityHashMap<TestInfo, Integer> numbers = new IdentityHashMap<>();

    private final Map<Integer, TestResult> reported = new HashMap<>();
    private boolean isSound = true;

    /** The sandbox has ended because of what ran in it. The message says why. */
    public static final class Lost extends Exception {
        private static final long serialVersionUID = 1L;

        Lost(String why) {
            super(why, null, false, false);
        }
    }

    private Sandbox(
            SandboxSettings settings, SandboxProcess process, @Nullable WarmCompiler compiler, RemoteSession session)
            throws IOException {
        this.compiler = compiler;
        this.settings = settings;
        this.process = process;
        this.session = session;
        // A worker that cannot start is the machine's fault, and must show before any student's code has run.
        Optional<CellError> error =
                session.evaluate(Cell.of("0", 1)).filter(fault -> fault.kind() != CellError.Kind.TIMEOUT);
        if (error.isPresent()) {
            throw cannotStart(error.get().message() + (compiler == null ? "" : "\n" + process.endAndReadOutput()));
        }
        hasFirstWorker = session.watchWorker();
        process.closeOutput();
    }

    /**
     * Fails only through a fault of the machine or the settings.
     *
     * @param isOnlyJava whether its cells will hold no magic but {@code %%test}, {@code %%time} and {@code %drop}
     */
    public static Sandbox open(SandboxSettings settings, boolean isOnlyJava) throws IOException {
        return isOnlyJava && WarmCompilers.canServe(settings) ? openOnWarmCompiler(settings) : openWhole(settings);
    }

    private static Sandbox openOnWarmCompiler(SandboxSettings settings) throws IOException {
        WarmCompiler compiler = settings.compilers().borrow(settings, START_LIMIT);
        SandboxProcess worker = null;
        try {
            compiler.watchdog().allow(START_LIMIT);
            Bubblewrap.Mount shared = compiler.renew();
            worker = new SandboxProcess(settings, Duration.ZERO, List.of(shared));
            RemoteSession session = RemoteSession.openIsolated(
                    compiler.server(), settings.sessionOptions(worker.temporary()), settings.isolation());
            worker.start(OutsideWorker.command(shared.place()), List.of(), settings.megabytesWithoutCompiler());
            return new Sandbox(settings, worker, compiler, session);
        } catch (IOException | RuntimeException fault) {
            if (worker != null) {
                worker.end();
            }
            compiler.end();
            if (fault instanceof ServerLost) {
                // The last student's session may have left it so. A new one that fails says why.
                return openWhole(settings);
            }
            throw fault;
        }
    }

    private static Sandbox openWhole(SandboxSettings settings) throws IOException {
        SandboxProcess process = new SandboxProcess(settings, START_LIMIT, List.of());
        RemoteSession session = null;
        try {
            try {
                session = RemoteSession.openIsolated(
                        ServerProcess.start(process),
                        settings.sessionOptions(process.temporary()),
                        settings.isolation());
                return new Sandbox(settings, process, null, session);
            } catch (ServerLost failed) {
                throw cannotStart(process.endAndReadOutput());
            }
        } catch (IOException | RuntimeException fault) {
            process.end();
            Optional.ofNullable(session).ifPresent(Session::close);
            throw fault;
        }
    }

    /** Declares the cell's tests, and runs none. */
    public SandboxOutcome evaluate(Cell cell) throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(settings.session().cellTimeout()), () -> {
            Optional<CellError> error = session.evaluate(cell);
            return new SandboxOutcome(
                    error, numberNewTests(), Map.of(), isUnusable(error.map(CellError::name).stream()));
        });
    }

    /** Ends the student's turn. The cells from here on are the master's, and the data is as the master gave it. */
    public void beginTests() throws Lost, InterruptedIOException {
        withTimeLimit(List.of(), () -> {
            session.beginTests(settings.data().hidden());
            return true;
        });
    }

    /** Whether tests must run one at a time, so that each starts on the data as it was given. */
    public boolean hasData() {
        return !settings.data().isEmpty();
    }

    public boolean hasHiddenData() {
        return settings.data().hasHidden();
    }

    /** Those that the code was given, and while it is learning, those that it has asked for. */
    public List<String> permits() throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), session::permits);
    }

    /** Compiles the tests with these numbers in one pass. */
    public void compile(Set<Integer> tests) throws Lost, InterruptedIOException {
        withTimeLimit(List.of(settings.session().cellTimeout()), () -> {
            session.compile(test -> tests.contains(numbers.getOrDefault(test, -1)));
            return true;
        });
    }

    /** Runs tests that were declared in this sandbox, by their numbers. */
    public SandboxOutcome run(Map<Integer, TestInfo> tests) throws Lost, InterruptedIOException {
        Duration usual = settings.session().testTimeout();
        // A set-up and a tear-down each have a test's time.
        Stream<Duration> limits = Stream.concat(
                Stream.of(usual, usual),
                tests.values().stream().map(test -> test.tags().timeout().orElse(usual)));
        return withTimeLimit(limits.toList(), () -> {
            // Statements of the master may have called the student since the last test.
            List<String> changed = new ArrayList<>(settleData(true));
            session.run(TestPlan.of(test -> tests.containsKey(numbers.getOrDefault(test, -1))));
            session.awaitThreads();
            Map<Integer, TestResult> results = changedResults();
            boolean hasPassed = results.values().stream().anyMatch(result -> result.status() == Status.PASSED);
            // Without a worker this loses the session, so that no pass stands on data that was never checked.
            changed.addAll(hasPassed || hasFirstWorker.getAsBoolean() ? settleData(false) : List.of());
            if (!changed.isEmpty()) {
                tests.forEach((number, test) -> results.put(number, changedData(test, changed.get(0))));
            }
            Stream<String> faults = results.values().stream()
                    .flatMap(result -> result.failures().stream())
                    .map(Failure::type);
            // A hidden file that was moved could be read by the next program that a test starts.
            boolean mayHaveStrayed = hasHiddenData() && !changed.isEmpty();
            return new SandboxOutcome(Optional.empty(), Map.of(), results, isUnusable(faults) || mayHaveStrayed);
        });
    }

    /** Runs tests that were declared here in a fresh copy, each within the limit, up to the first that does not pass. */
    public List<SideRun.Outcome> runAside(List<TestInfo> tests, Duration limit) throws Lost, InterruptedIOException {
        // Each has its set-up too.
        return withTimeLimit(
                Collections.nCopies(2 * tests.size(), limit),
                () -> session.runAside(tests, Optional.of(limit).filter(given -> !given.isZero())));
    }

    /** False once the session has lost the JVM that held its values. */
    public boolean isUsable() throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), hasFirstWorker::getAsBoolean);
    }

    /** Whether the tests that have run aside could leave something in the JVM for their next run to find. */
    public boolean mayRemember() throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), session::mayRemember);
    }

    public List<Mutant> mutantsOf(String name) throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), () -> session.mutantsOf(name));
    }

    public List<Definition> definitions() throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), session::definitions);
    }

    public List<CompileProblem> problemsIn(List<Cell> cells) throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), () -> session.problemsIn(cells));
    }

    public List<String> remarks() throws Lost, InterruptedIOException {
        return withTimeLimit(List.of(), session::remarks);
    }

    @Override
    public void close() throws IOException {
        try {
            // Killed first, as closing the session would wait for it to leave by itself.
            process.end();
        } finally {
            if (compiler == null) {
                session.close();
            } else {
                settings.compilers().giveBack(compiler, isSound);
            }
        }
    }

    private List<String> settleData(boolean wasSetUp) {
        return hasData() ? session.settleData(wasSetUp) : List.of();
    }

    private static TestResult changedData(TestInfo test, String place) {
        String message = "Code that is being graded may not change " + place + ", which the tests rely on.";
        return TestResult.error(test, List.of(FailureKind.USAGE.failure(message, test.location())));
    }

    private Map<Integer, TestInfo> numberNewTests() {
        Map<Integer, TestInfo> declared = new TreeMap<>();
        for (TestInfo test : session.tests()) {
            if (!test.tags().hidden() && !numbers.containsKey(test)) {
                declared.put(numbers.size(), test);
                numbers.put(test, numbers.size());
            }
        }
        return declared;
    }

    /** Looks at all results, as a thread that outlived its test may have turned that red since. */
    private Map<Integer, TestResult> changedResults() {
        Map<Integer, TestResult> changed = new TreeMap<>();
        for (TestResult result : session.results()) {
            Integer number = numbers.get(result.test());
            if (number != null && !result.equals(reported.put(number, result))) {
                changed.put(number, result);
            }
        }
        return changed;
    }

    private boolean isUnusable(Stream<String> faults) {
        boolean isUnusable =
                faults.anyMatch(OutOfMemoryError.class.getName()::equals) || !hasFirstWorker.getAsBoolean();
        isSound &= !isUnusable;
        return isUnusable;
    }

    /** The calls together get the sum of these limits and {@link #GRACE}, or no limit if any is zero. */
    private <T> T withTimeLimit(List<Duration> limits, Supplier<T> calls) throws Lost, InterruptedIOException {
        ResourceWatchdog ofServer = compiler == null ? process.watchdog() : compiler.watchdog();
        ofServer.allow(
                limits.contains(Duration.ZERO) ? Duration.ZERO : limits.stream().reduce(GRACE, Duration::plus));
        try {
            T answer = calls.get();
            if (process.watchdog().reason().isEmpty()) {
                return answer;
            }
        } catch (ServerLost | ClassCastException gone) {
            isSound = false;
            if (ProcessTree.isExiting() || Thread.currentThread().isInterrupted()) {
                throw new InterruptedIOException("stopped.");
            }
        }
        throw new Lost(process.watchdog().reason().or(ofServer::reason).orElse("The session ended unexpectedly."));
    }

    static IOException cannotStart(String why) {
        return new IOException("a session could not start. " + why);
    }
}
