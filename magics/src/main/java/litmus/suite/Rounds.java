package litmus.suite;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import litmus.remote.Cancellation;
import litmus.remote.Remote;
import litmus.remote.WorkerLost;
import litmus.result.Status;
import litmus.result.TestResult;

/** Gives each of some tests a result. When a test ends the worker, the rest get another round in a new one. */
record Rounds(
        Catalogue catalogue,
        Impact impact,
        Verdicts verdicts,
        Remote remote,
        Cancellation cancellation,
        Consumer<WorkerLost> onLoss) {
    void run(List<TestEntry> tests, boolean parallel, Duration timeout, Predicate<TestEntry> mayRun) {
        List<TestEntry> left = tests;
        while (!left.isEmpty() && !cancellation.isCancelled()) {
            Map<TestEntry, TestResult> blocked = impact.examine(left);
            blocked.forEach((test, result) -> {
                test.dirty = true;
                verdicts.setIfNew(test, result);
            });
            List<TestEntry> ready = left.stream()
                    .filter(test -> test.dirty && !blocked.containsKey(test) && mayRun.test(test))
                    .toList();
            verdicts.beginBatch(ready);
            inBatch(timeout, batch -> batch.run(ready, parallel));
            left = verdicts.unfinished();
        }
        for (TestEntry test : left) {
            if (!test.doubted
                    && test.result()
                            .filter(last -> last.status() == Status.WAITING)
                            .isPresent()) {
                // It would not have run anyway.
                continue;
            }
            test.dirty = true;
            test.interrupted = true;
            verdicts.set(
                    test,
                    TestResult.notRun(test.info, Status.STALE, "not run, as the cell was interrupted: run %tests"));
        }
    }

    void tearDown(Group group, Duration timeout) {
        inBatch(timeout, batch -> batch.close(group));
    }

    private void inBatch(Duration timeout, Consumer<Batch> work) {
        Batch batch = new Batch(remote, cancellation, timeout, verdicts);
        try {
            cancellation.offTheClock(() -> {
                work.accept(batch);
                return batch;
            });
        } catch (WorkerLost lost) {
            catalogue.all().forEach(test -> {
                test.group.opened = null;
                test.group.lastRun = null;
            });
            onLoss.accept(lost);
        }
    }
}
