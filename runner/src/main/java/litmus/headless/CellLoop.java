package litmus.headless;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import litmus.notebook.Notebook;
import litmus.notebook.NotebookCell;
import litmus.result.TestInfo;
import litmus.result.TestResult;
import litmus.session.Session;
import litmus.session.TestPlan;

/** Takes one session through a notebook's cells, and keeps every verdict that the session reaches. */
final class CellLoop {
    /** After these, the tests so far can no longer run. */
    private static final Pattern CHAPTER = Pattern.compile("(?m)^\\s*(%scope|[%/]reset)\\b");

    private final Session session;
    private final Transcript transcript;
    private final Optional<TestPlan> deferred;
    private final Entries entries = new Entries();
    private final List<TestInfo> declared = new ArrayList<>();
    private final Set<TestInfo> planned = new HashSet<>();

    /** With a plan, the session puts its tests off, and they run at the end of each chapter. */
    CellLoop(Session session, Transcript transcript, Optional<TestPlan> deferred) {
        this.session = session;
        this.transcript = transcript;
        this.deferred = deferred;
    }

    void run(Notebook notebook) {
        for (NotebookCell cell : notebook.cells()) {
            if (!cell.runs()) {
                continue;
            }
            CellRun run = CHAPTER.matcher(cell.source()).find() ? evaluateNewChapter(cell) : evaluate(cell);
            run.failure()
                    .ifPresent(failure -> entries.addAfter(session.results().size(), failure));
        }
        runDeferred();
        declared.addAll(session.tests());
        entries.keep(session.results());
    }

    private CellRun evaluate(NotebookCell cell) {
        CellRun run = transcript.begin(cell);
        run.end(session.evaluate(cell.toCell()));
        return run;
    }

    private CellRun evaluateNewChapter(NotebookCell cell) {
        runDeferred();
        List<TestInfo> tests = session.tests();
        List<TestResult> verdicts = session.results();
        CellRun run = evaluate(cell);
        // A reset makes the session forget its verdicts, and a red one must not be lost with them.
        if (Collections.disjoint(new HashSet<>(session.tests()), tests)) {
            declared.addAll(tests);
            entries.keep(verdicts);
        }
        return run;
    }

    /** The verdicts in the order in which they were first reached, with the entries of failed cells among them. */
    List<TestResult> results() {
        return entries.all();
    }

    /** Every test that the session held at the end, or before a reset. */
    List<TestInfo> declared() {
        return List.copyOf(declared);
    }

    private void runDeferred() {
        deferred.ifPresent(plan -> {
            Predicate<TestInfo> fresh = plan.selection().and(test -> !planned.contains(test));
            session.run(new TestPlan(fresh, plan.order(), plan.parallel(), plan.timeout()));
            planned.addAll(session.tests());
        });
    }

    /** Merges the entries of failed cells into a session's verdicts. */
    private static final class Entries {
        private final List<TestResult> all = new ArrayList<>();
        private final NavigableMap<Integer, List<TestResult>> waiting = new TreeMap<>();

        void addAfter(int verdicts, TestResult entry) {
            waiting.computeIfAbsent(verdicts, key -> new ArrayList<>()).add(entry);
        }

        void keep(List<TestResult> verdicts) {
            for (int index = 0; index < verdicts.size(); index++) {
                all.addAll(Objects.requireNonNullElse(waiting.remove(index), List.of()));
                all.add(verdicts.get(index));
            }
            waiting.values().forEach(all::addAll);
            waiting.clear();
        }

        List<TestResult> all() {
            return all;
        }
    }
}
