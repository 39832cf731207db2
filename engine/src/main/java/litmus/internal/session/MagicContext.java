package litmus.internal.session;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import litmus.internal.tspec.CommandListener;
import litmus.result.Location;
import litmus.result.TestResult;
import litmus.session.Event;
import litmus.session.SessionOptions;

/** What a running magic can do. An interrupt or a time-out reaches it as {@link Thread#interrupt}. */
public interface MagicContext {
    Session session();

    SessionControl control();

    ProjectControl project();

    TraceControl traces();

    SessionOptions options();

    /** The cell that is running. */
    Cell cell();

    /** Every magic of the session. */
    List<Magic> magics();

    /** The cells that have run since the last reset, oldest first, each with how it ended. */
    List<Evaluation> history();

    /** May be called from any thread. Output counts towards the cell's limit. */
    void show(Event event);

    /** Evaluates Java, blocks and magics as part of the running cell, and throws {@link CellFailure} if they fail. */
    void evaluate(String text, Location start);

    /** The value of {@code x = %magic}. */
    void yieldStrings(List<String> value);

    List<Path> classPath();

    /** The running cell names these entries, whether or not they are there already. */
    void addToClassPath(List<Path> entries);

    /** The entries from which a class has been loaded. */
    Set<Path> usedClassPath();

    /** Takes entries that are not among the {@linkplain #usedClassPath used ones}. */
    void removeFromClassPath(List<Path> unused);

    /** Declares tests that the running cell owns, and runs the selected ones as the session's mode says. */
    void declare(List<HostTest> tests);

    /** Puts results in the running cell's table. If one is red, the cell ends in error. */
    void showResults(List<TestResult> results);

    /** As {@link #showResults(List)}, and the table later gains the tests above it that the query selects. */
    void showResults(List<TestResult> results, TestQuery query);

    /** Must be told of each command that a test runs outside the worker. It lasts as long as the session. */
    CommandListener commandListener();

    /** Runs when the session closes, as for a lock held on its behalf. */
    void onClose(Runnable action);
}
