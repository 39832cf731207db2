package litmus.internal.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/**
 * What a table was asked to show, so that it can follow the notebook's tests.
 *
 * @param heading makes a display that stands above the table from those of the query's results that count for points
 */
public record TestQuery(
        Predicate<TestInfo> selection, Optional<Function<List<TestResult>, Map<String, String>>> heading) {}
