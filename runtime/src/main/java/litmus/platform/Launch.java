package litmus.platform;

import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import litmus.result.TestResult;

/** The JUnit Platform, for code that cannot see its classes. */
public interface Launch {
    /**
     * What came of one invocation.
     *
     * @param names those of a parameterized or dynamic test below its method; none for a plain one
     */
    record Outcome(List<String> names, TestResult result) {}

    /** Runs the chosen tests of a class on the calling test's thread. Each goes by its path, as in {@code Inner.pops}. */
    Map<String, List<Outcome>> run(Class<?> type, Predicate<String> chosen);

    /** The paths of a class's tests, as every engine on the class path finds them. That of a test which is no method is empty. */
    List<String> discover(Class<?> type);

    /** The same as {@link #run} for one test, without the cost of discovering all the others. */
    Map<String, List<Outcome>> runOnly(Class<?> type, String path);
}
