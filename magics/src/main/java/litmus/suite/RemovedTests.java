package litmus.suite;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.journal.TestRecord;

/** The runs of tests that are gone, where they may have left a mark on a variable or a class. */
final class RemovedTests {
    /** By their text, so that running a cell again and again adds only to a list of runs. */
    private final Map<List<String>, TestRecord> records = new LinkedHashMap<>();

    void add(TestEntry test) {
        if (test.code == null || !test.hasRun || test.reach.ids().stream().allMatch(id -> id.startsWith("method "))) {
            return;
        }
        TestRecord last = test.log.describe(test);
        List<String> key =
                new ArrayList<>(List.of(test.info.name(), test.info.tags().toString()));
        test.codes().forEach(code -> key.add(code.block.part().text()));
        records.computeIfAbsent(
                        key,
                        unused -> new TestRecord(
                                last.info(),
                                last.block(),
                                last.hooks(),
                                last.declared(),
                                new ArrayList<>(),
                                Set.of(),
                                last.writes(),
                                Optional.empty(),
                                TestRecord.Standing.REMOVED))
                .runs()
                .addAll(last.runs());
    }

    List<TestRecord> records() {
        return List.copyOf(records.values());
    }
}
