package litmus.internal.repl;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.journal.Action;
import litmus.internal.journal.TestRecord;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.SourceFault;
import litmus.internal.source.Splitter;
import litmus.internal.source.TestBlock;
import litmus.result.Location;

/**
 * Tests that a saved file must have in one piece: those of a template or a JUnit class, those that share tags or hooks,
 * or those of one magic. Most groups are a single test. Compare by identity.
 */
final class TestGroup {
    /** Those that the session still has. */
    final List<TestRecord> tests = new ArrayList<>();

    /** The innermost magic that declared them, if one did. */
    private final Optional<Action.Magic> magic;

    private final Cell cell;

    TestGroup(Optional<Action.Magic> magic, Cell cell) {
        this.magic = magic;
        this.cell = cell;
    }

    /** Equal for two tests of one group. */
    static Object keyOf(TestRecord test, Optional<Action.Magic> magic) {
        if (magic.filter(TestGroup::isItsOwnText).isPresent()) {
            return magic.get().moment();
        }
        boolean sharesWithItsCell =
                !test.hooks().isEmpty() || magic.filter(TestGroup::givesTags).isPresent();
        return test.block()
                .<Object>map(block -> sharesWithItsCell && block.form() != TestBlock.Form.JUNIT
                        ? block.part().source()
                        : block.part())
                .orElse(test.info().location());
    }

    boolean hasHooks() {
        return tests.stream().anyMatch(test -> !test.hooks().isEmpty());
    }

    /** The JUnit class that its text declares, if it is one. */
    Optional<Part> junitClass() {
        return tests.get(0).block().map(TestBlock::part).filter(part -> part.kind() == Part.Kind.TYPE);
    }

    /** Empty if its cell was too malformed to find the tests in. */
    String text() {
        if (magic.filter(TestGroup::isItsOwnText).isPresent()) {
            return MagicCalls.textOf(magic.get());
        }
        List<Part> parts = tests.stream()
                .flatMap(this::partsOf)
                .distinct()
                .sorted(Comparator.comparingInt(Part::leadStart))
                .toList();
        // JUnit's tests run only below %%test.
        boolean isJUnit = parts.stream().anyMatch(part -> part.kind() == Part.Kind.TYPE);
        String header = magic.filter(
                        call -> givesTags(call) || (isJUnit && call.name().equals("%%test")))
                .map(call -> MagicCalls.firstLineOf(call) + "\n")
                .orElse("");
        return parts.isEmpty()
                ? ""
                : header + parts.stream().map(CellList::textOf).collect(joining("\n"));
    }

    private Stream<Part> partsOf(TestRecord test) {
        return test.block().isPresent()
                ? Stream.concat(test.block().stream(), test.hooks().stream()).map(TestBlock::part)
                : findUnreached(test.info().location());
    }

    /** The session keeps no code for a test whose cell failed before reaching it. */
    private Stream<Part> findUnreached(Location test) {
        Source source = magic.filter(call -> call.name().equals("%%test"))
                .map(call -> new Source(call.call().body(), call.location().plusLines(1)))
                .orElseGet(() -> new Source(cell.text(), cell.start()));
        try {
            return Splitter.split(source, name -> false).stream()
                    .filter(part ->
                            part.kind() == Part.Kind.TEST && part.location().equals(test));
        } catch (SourceFault malformed) {
            return Stream.empty();
        }
    }

    /** Whether its body is not a list of tests that can be taken apart. */
    private static boolean isItsOwnText(Action.Magic magic) {
        return magic.name().equals("%%tspec")
                || (magic.name().equals("%%test") && magic.call().arguments().matches("(--points\\s+)?\".*"));
    }

    private static boolean givesTags(Action.Magic magic) {
        return magic.name().equals("%%test") && !magic.call().arguments().isEmpty();
    }
}
