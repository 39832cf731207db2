package litmus.platform;

import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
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

    /** A test, by its path. That of a test which is no method is empty. */
    record Found(String path, List<String> tags) {}

    /** Runs the chosen tests of a class on the calling test's thread. Each goes by its path, as in {@code Inner.pops}. */
    Map<String, List<Outcome>> run(Class<?> type, Predicate<String> chosen);

    /**
     * A class's tests, as every engine on the class path finds them.
     *
     * @param tagExpression in JUnit's syntax, or empty for all
     */
    List<Found> discover(Class<?> type, String tagExpression);

    /**
     * As {@link #run}, but JUnit alone decides what passes, as it does in a build. The empty path stands for the whole class.
     *
     * @param onMove is given the path of each test as it starts, and an empty one as it ends
     */
    Map<String, List<Outcome>> runForBuild(Class<?> type, Set<String> paths, Consumer<String> onMove);

    /** As {@link #run} for all the tests, with {@code onMove} as in {@link #runForBuild}. */
    Map<String, List<Outcome>> runWhole(Class<?> type, Consumer<String> onMove);

    /** The same as {@link #run} for one test, without the cost of discovering all the others. */
    Map<String, List<Outcome>> runOnly(Class<?> type, String path);
}
