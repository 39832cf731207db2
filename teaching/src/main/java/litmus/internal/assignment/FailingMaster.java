package litmus.internal.assignment;

import java.util.List;
import litmus.internal.report.PlainTable;
import litmus.result.Row;
import litmus.result.TestResult;

/** Thrown when a master fails its own tests. The message ends with a table of those tests. */
public final class FailingMaster extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public FailingMaster(String message, List<TestResult> results) {
        super(message + "\n"
                + PlainTable.of(Row.unmarked(results.stream()
                        .filter(result -> result.status().isRed())
                        .toList())));
    }
}
