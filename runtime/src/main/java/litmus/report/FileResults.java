package litmus.report;

import java.util.List;
import litmus.result.TestResult;

/** The results of one notebook or file, in the order in which they first ran. The name is empty in a live session. */
public record FileResults(String file, List<TestResult> results) {
    public FileResults {
        results = List.copyOf(results);
    }
}
