package litmus.internal.repl;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.internal.session.Definition;
import litmus.internal.session.Session;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.session.CellError;

/** What a session still holds of the things that were typed. */
final class LiveItems {
    private final Session session;
    private final Map<Location, List<Definition>> definitions;
    private final Map<Integer, List<TestInfo>> testsByEntry;
    private final Map<TestInfo, Integer> lastShown;

    /** {@code lastShown} gives each test the entry at which it last had a verdict. */
    LiveItems(Session session, Map<TestInfo, Integer> lastShown) {
        this.session = session;
        this.lastShown = lastShown;
        definitions = session.definitions().stream().collect(Collectors.groupingBy(Definition::location));
        testsByEntry = session.tests().stream()
                .collect(Collectors.groupingBy(test -> test.location().cell()));
    }

    /** What stands before the fault's line, or before a declaration that took, has run. */
    int firstThatFailed(List<Part> parts, CellError fault) {
        int failed = 0;
        for (int index = 0; index < parts.size(); index++) {
            Part part = parts.get(index);
            Location end = part.source().locate(part.last().start());
            boolean isAbove = fault.location().cell() == end.cell()
                    && end.line() < fault.location().line();
            if (isAbove || hasValue(part) || isLive(part)) {
                failed = index + 1;
            }
        }
        return failed;
    }

    private boolean hasValue(Part part) {
        return part.kind() == Part.Kind.VARIABLE
                && isDefined(part)
                && session.valueOf(part.name()).isPresent();
    }

    private boolean isLive(Part part) {
        return part.kind() != Part.Kind.VARIABLE && isDefined(part);
    }

    boolean isDefined(Part part) {
        return definitions.getOrDefault(part.location(), List.of()).stream()
                .anyMatch(definition -> part.names().isEmpty()
                        ? part.kind() == Part.Kind.IMPORT && definition.kind() == Definition.Kind.IMPORT
                        : part.names().stream().anyMatch(name -> name.is(definition.name())));
    }

    List<TestInfo> testsOf(int entry) {
        return testsByEntry.getOrDefault(entry, List.of());
    }

    /** Those of a part's tests that were neither replaced nor dropped. */
    List<TestInfo> testsAmong(List<TestBlock> blocks) {
        return blocks.stream()
                .map(TestBlock::info)
                .flatMap(block -> testsOf(block.location().cell()).stream()
                        .filter(test -> block.name().equals(test.name())
                                && block.location().equals(test.location())))
                .toList();
    }

    /** The last entry at which one of these had a verdict. */
    int lastRun(List<TestInfo> tests) {
        return tests.stream()
                .mapToInt(test -> lastShown.getOrDefault(test, test.location().cell()))
                .max()
                .orElseThrow();
    }
}
