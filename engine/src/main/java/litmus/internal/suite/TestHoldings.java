package litmus.internal.suite;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.journal.TestRecord;
import litmus.internal.worker.Request;

/** What a session's tests need kept, when its classes and its journal are pruned. */
public record TestHoldings(TestSuite suite) {
    /** Those that hold the tests and their hooks. */
    public Stream<String> wrappers() {
        return suite.tests().stream()
                .flatMap(test -> test.codes().stream())
                .flatMap(code -> Stream.ofNullable(code.entry))
                .map(Request.EntryPoint::owner);
    }

    public List<TestRecord> records() {
        return suite.tests().stream()
                .map(test -> test.toRecord(suite.isClosed(test)))
                .toList();
    }

    /** Forgets the runs of tests that had other moments in the journal. */
    public void keepOnlyRunsAt(Set<Long> moments) {
        suite.tests().forEach(test -> test.runs.removeIf(run -> !moments.contains(run.moment())));
    }
}
