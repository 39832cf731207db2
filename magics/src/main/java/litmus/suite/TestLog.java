package litmus.suite;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.journal.Journal;
import litmus.journal.TestRecord;

/** When one test was declared, and when it ran. */
final class TestLog {
    private final Journal journal;
    private final long declared;
    private final List<TestRecord.Run> runs = new ArrayList<>(1);

    TestLog(Journal journal) {
        this.journal = journal;
        this.declared = journal.now();
    }

    void starting(TestEntry test) {
        runs.add(new TestRecord.Run(journal.now(), test.uses()));
    }

    TestRecord describe(TestEntry test) {
        return new TestRecord(
                test.info,
                Optional.ofNullable(test.code).map(code -> code.block),
                test.codes().stream().skip(1).map(hook -> hook.block).toList(),
                declared,
                List.copyOf(runs),
                test.reach.ids(),
                test.usage().writes(),
                test.result(),
                test.frozen ? TestRecord.Standing.FROZEN : TestRecord.Standing.LIVE);
    }
}
