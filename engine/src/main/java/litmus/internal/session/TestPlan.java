package litmus.internal.session;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import litmus.result.TestInfo;

/**
 * Which tests to run, and how.
 *
 * @param order is given the selected tests as declared, and returns the same objects in the order to run them in
 * @param parallel each test on its own thread, honouring {@code [!serial]} and {@code [!lock=…]}
 * @param timeout for tests without a tag of their own, in place of the session's; zero means none
 */
public record TestPlan(
        Predicate<TestInfo> selection,
        UnaryOperator<List<TestInfo>> order,
        boolean parallel,
        Optional<Duration> timeout) {

    /** One after another, as declared. */
    public static TestPlan of(Predicate<TestInfo> selection) {
        return new TestPlan(selection, UnaryOperator.identity(), false, Optional.empty());
    }
}
