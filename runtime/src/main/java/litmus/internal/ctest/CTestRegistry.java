package litmus.internal.ctest;

import java.util.List;
import litmus.ctest.CTest;
import litmus.internal.run.Misuse;

/** Connects {@code ctest_do} to the code that holds the tests: a session, the library or an exported JUnit class. */
public final class CTestRegistry {
    /** Runs, or only lists, the tests of at least a level whose names hold a match of a regular expression. */
    public interface CTestRunner {
        List<CTest> run(boolean dryRun, int minLevel, String regex);
    }

    private static volatile CTestRunner runner = (dryRun, minLevel, regex) -> {
        throw new Misuse("ctest_do runs the tests of a Litmus session, and this program is not one.");
    };

    private CTestRegistry() {}

    public static void setRunner(CTestRunner newRunner) {
        runner = newRunner;
    }

    public static CTestRunner runner() {
        return runner;
    }
}
