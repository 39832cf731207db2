package litmus.internal.ctest;

import java.util.List;
import litmus.ctest.CTest;
import litmus.internal.run.Misuse;

/** Whoever holds the tests that {@code ctest_do} runs. */
public final class CTestRegistry {
    /** Runs, or only lists, the tests of at least a level whose names hold a match of a regular expression. */
    public interface Owner {
        List<CTest> run(boolean dryRun, int minLevel, String regex);
    }

    private static volatile Owner owner = (dryRun, minLevel, regex) -> {
        throw new Misuse("ctest_do runs the tests of a Litmus session, and this program is not one.");
    };

    private CTestRegistry() {}

    public static void ownedBy(Owner newOwner) {
        owner = newOwner;
    }

    public static Owner owner() {
        return owner;
    }
}
