package litmus.internal.session;

import java.util.Optional;
import java.util.function.Consumer;
import litmus.internal.trace.Trace;
import litmus.result.Location;
import litmus.result.TestInfo;

/** How a magic records what the user's code does. A trace is empty if the JVM that held it was lost. */
public interface TraceControl {
    /** A test that has run aside, and what it did. */
    record TracedTest(SideRun.Outcome outcome, Optional<Trace> trace) {}

    /** False in a graded session, whose classes take no probes. */
    boolean isPossible();

    /** Records the rest of the running cell, and its tests. {@code atEnd} is called before their table is shown. */
    void traceCell(boolean draws, Consumer<Optional<Trace>> atEnd);

    /** Runs a test in a fresh copy, which leaves every value and verdict as it was. */
    TracedTest traceTest(TestInfo test, boolean draws) throws InterruptedException;

    /** The whole of the cell or file that a place in a trace is in. */
    Optional<String> textAround(Location place);
}
