package litmus.internal.session;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.report.Reporter;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.CellError;

/** One user's definitions, values and tests. Use it from one thread; only {@link #interrupt} and {@link #close} may come from others. */
public interface Session extends AutoCloseable {
    /** Runs a cell and then the tests it affects. Empty if the cell ended well. */
    Optional<CellError> evaluate(Cell cell);

    /** Removes the tests of cells that the user deleted. */
    void forgetCells(Collection<String> cellIds);

    /** Stops what is running, and keeps the state. Returns at once. */
    void interrupt();

    /** Every declared test, selected or not, in the order of declaration. */
    List<TestInfo> tests();

    /** The earlier tests that are part of the set-up of this one, as they may change state that it reaches. */
    List<TestInfo> testsBefore(TestInfo test);

    /** The last verdict of each test that has one, in the order in which they first ran. */
    List<TestResult> results();

    /** Runs tests now, with progress events and no table. A test in a closed scope gives its old verdict. */
    List<TestResult> run(TestPlan plan);

    /** Waits up to 5 seconds for threads that tests have left running, so that {@link #results} has their failures. */
    void awaitThreads();

    /** The live imports, types, methods and variables, oldest first. */
    List<Definition> definitions();

    /**
     * Compiles together those types and methods of these cells that the session does not hold in working order, and
     * declares nothing. Of two declarations of one thing, the later counts.
     */
    List<CompileProblem> problemsIn(List<Cell> cells);

    /** What the cells so far were told is legal but probably a mistake: the first few remarks, each on one line with its place. */
    List<String> remarks();

    /** A variable's value as a check would show it. Empty if there is none, or it was reset. */
    Optional<String> valueOf(String variable);

    /** The names given to {@code REGISTER_REPORTER}. */
    Set<String> reporterNames();

    /** A reporter that a cell registered. It runs in the worker, so it lasts as long as the session. */
    Optional<Reporter> reporter(String name);

    /** What may be typed at {@code cursor}, an offset in UTF-16 units. */
    Completions complete(String text, int cursor);

    /** Signatures and documentation of what stands at {@code cursor}. */
    Optional<String> inspect(String text, int cursor);

    /** Whether a prompt should evaluate this text or read on. */
    Completeness completeness(String text);

    /** Ends the worker and every process that it started. */
    @Override
    void close();
}
