package litmus.internal.session;

import java.util.List;
import java.util.Optional;
import litmus.internal.heap.HeapSnapshot;
import litmus.result.Location;
import litmus.result.Tags;
import litmus.result.TestInfo;

/** What a magic can do to the session's own definitions and tests. A misuse is a {@link CellFailure}. */
public interface SessionControl {
    /**
     * One line of a tree of dependencies.
     *
     * @param id as in {@code method isLeap(int)}
     * @param location empty if it is no longer defined
     */
    record Dependency(String id, Optional<Location> location, List<Dependency> dependencies) {}

    /** A test, the reason that its last result gave, and what it depends on. */
    record TestDependencies(TestInfo test, String reason, List<Dependency> dependencies) {}

    /**
     * Makes the running cell a cell of tests, whose own value is not shown.
     *
     * @param reportsPoints whether its value is to be the points that its tests earn
     */
    void markAsTestCell(boolean reportsPoints);

    /** Evaluates a text in which every test gets these tags, and JUnit classes are tests too. */
    void evaluateTests(String text, Location start, Tags tags);

    /** Compiles a text and runs none of it. Its imports, types and methods stay declared. */
    void compileOnly(String text, Location start);

    /** Declares one test, whose body is all of this text. */
    void declareTest(TestInfo test, String body, Location start);

    /** The package of the running cell, or an empty text. */
    String packageName();

    /** Stops or resumes automatic re-runs. */
    void watch(boolean on);

    boolean isWatching();

    /** Ends a chapter: the tests so far keep their verdicts whatever later cells declare. */
    void endChapter();

    /** Removes the definitions with this name, and says whether there were any. */
    boolean dropDefinitions(String name);

    /** Removes the tests with this name, and says whether there were any. */
    boolean dropTests(String name);

    /** Forgets every definition, value and test. */
    void reset();

    /** Runs again the cells that stale tests have named, and says whether there were any. */
    boolean refresh();

    /** These variables, or else all that have a value, and the objects that they lead to. */
    HeapSnapshot snapshot(List<String> variables, boolean stringsAreObjects, Location call);

    List<TestDependencies> dependenciesOfTests(String name);

    /** The definitions with this name, each with what it depends on. */
    List<Dependency> dependenciesOfDefinitions(String name);

    /** The tests that depend on a definition with this name. */
    List<TestInfo> testsDependingOn(String name);
}
