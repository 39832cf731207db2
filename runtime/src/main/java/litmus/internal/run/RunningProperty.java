package litmus.internal.run;

import java.util.ArrayList;
import java.util.List;
import litmus.internal.run.Captures.Capture;
import litmus.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Stands between a running property and its test. A failure only marks its case, until the case to report runs. */
public final class RunningProperty {
    private final TestRun run;
    private final Runnable forgetCases;
    private final boolean wasSkipping;
    private final List<Capture> values = new ArrayList<>();
    private List<String> lastLines = List.of();
    private volatile boolean hasFailed;
    private volatile boolean isSearching = true;

    /** {@code forgetCases} takes back what the cases have printed and passed. */
    RunningProperty(TestRun run, Runnable forgetCases) {
        this.run = run;
        this.forgetCases = forgetCases;
        this.wasSkipping = run.isSkipping();
    }

    public void beginCase() {
        hasFailed = false;
        synchronized (run) {
            values.clear();
        }
    }

    /** Only a time-out shows the values of a case in the search, so their text can wait. */
    public void capture(String label, @Nullable Object value) {
        Capture capture = isSearching ? new Capture(label, () -> Values.show(value)) : Capture.of(label, value);
        synchronized (run) {
            values.add(capture);
        }
    }

    public void fail() {
        hasFailed = true;
    }

    public boolean hasFailed() {
        return hasFailed;
    }

    /** Whether something has happened that no other case can undo, such as a time-out, a stub or a skip. */
    public boolean isTestOver() {
        return run.isOver();
    }

    /** Whether a case in the search has skipped the test. */
    public boolean hasSkipped() {
        return isSearching && !wasSkipping && run.isSkipping();
    }

    /** From now on failures count, and are shown with the case's values and these lines. */
    public void startReporting(List<String> lines) {
        forgetCases.run();
        lastLines = lines;
        isSearching = false;
    }

    boolean isSearching() {
        return isSearching;
    }

    /** Call this with the run's lock. */
    List<Capture> captures() {
        List<Capture> all = new ArrayList<>(values);
        lastLines.forEach(line -> all.add(new Capture("", () -> line)));
        return all;
    }
}
