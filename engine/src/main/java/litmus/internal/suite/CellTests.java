package litmus.internal.suite;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.definition.CellRunId;
import litmus.internal.journal.Journal;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/** The tests of one run of a cell, with the set-up and tear-down around them. */
public final class CellTests {
    final CellRunId origin;
    final Journal journal;
    final List<TestEntry> tests = new ArrayList<>();

    @Nullable
    TestCode setup;

    @Nullable
    TestCode teardown;

    /** Its set-up in the user's session, which lasts from one batch to the next while its cell runs. */
    HookRun inSession = new HookRun();

    /** While its cell runs, more tests may come, so the tear-down waits. */
    boolean growing = true;

    /** A run of the set-up whose tear-down is still to come. */
    static final class HookRun {
        /** Null until the set-up has run. */
        @Nullable
        TestResult opened;
        /** The test that answers for a failed tear-down. */
        @Nullable
        TestEntry lastRun;
    }

    CellTests(CellRunId origin, Journal journal) {
        this.journal = journal;
        this.origin = origin;
    }

    /** Takes an {@code EXO_SETUP} or {@code EXO_TEARDOWN}. */
    public void addHook(TestBlock hook) {
        boolean isSetup = hook.form() == TestBlock.Form.SETUP;
        TestCode earlier = isSetup ? setup : teardown;
        if (earlier != null) {
            String message = "A cell may have one " + hook.info().name() + ", and this one has another at "
                    + earlier.block.info().location() + ".";
            throw Problem.failure(List.of(hook.withFault(message).fault().orElseThrow()));
        }
        if (isSetup) {
            setup = new TestCode(hook);
        } else {
            teardown = new TestCode(hook);
        }
    }

    public BigDecimal pointsEarned() {
        return tests.stream()
                .filter(TestEntry::hasPassed)
                .map(test -> BigDecimal.valueOf(test.info.tags().points()))
                .reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    public List<TestEntry> tests() {
        return List.copyOf(tests);
    }
}
