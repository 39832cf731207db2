package litmus.internal.document;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.replay.CellNames;
import litmus.internal.replay.Outline;
import litmus.internal.replay.StepFacts;
import litmus.internal.replay.TestStep;
import litmus.internal.session.Cell;
import litmus.internal.session.Doubt;
import litmus.internal.suite.TestEntry;
import org.jspecify.annotations.Nullable;

/** Finds the doubts about the verdicts of one chapter's tests. It holds until the notebook or the session changes. */
final class ChapterDoubtFinder {
    private final Audit audit;
    private final Chapter chapter;
    private final UnsettledCellChanges pending;
    private final Map<String, Finding> byDefinition = new HashMap<>();
    private final Map<String, Optional<Doubt>> byCell = new HashMap<>();
    private final Function<TestStep, Finding> withSetUp;

    /** The positions that can affect a test: from the reset above it to the end of its chapter. */
    record Chapter(long start, long end) {
        boolean contains(long position) {
            return start <= position && position <= end;
        }
    }

    /**
     * What is unsettled about some code and all that it rests on.
     *
     * @param doubt about a cell that it comes from
     * @param declarer a cell that would give one of its names another meaning
     * @param change the first cell that would change state which it uses
     * @param place where the last of it runs
     */
    private record Finding(
            @Nullable Doubt doubt,
            @Nullable UnsettledCell declarer,
            UnsettledCellChanges.@Nullable Change change,
            long place) {
        Finding plus(Finding other) {
            return new Finding(
                    doubt == null ? other.doubt : doubt,
                    UnsettledCellChanges.graver(declarer, other.declarer),
                    UnsettledCellChanges.Change.earlier(change, other.change),
                    Math.max(place, other.place));
        }
    }

    ChapterDoubtFinder(Audit audit, Chapter chapter) {
        this.audit = audit;
        this.chapter = chapter;
        this.pending = new UnsettledCellChanges(
                audit.unsettled.values().stream()
                        .filter(cell -> chapter.contains(cell.start()))
                        .toList(),
                audit.definitions);
        this.withSetUp = audit.state.alongSetUp(this::ofStep, Finding::plus);
    }

    Optional<Doubt> of(TestEntry test) {
        Finding found = withSetUp.apply(test.step());
        if (found.doubt() != null) {
            return Optional.of(found.doubt());
        }
        boolean isRed = test.result().orElseThrow().status().isRed();
        UnsettledCellChanges.Change change = test.runsOnHost() ? pending.firstPlainCode : found.change();
        Optional<Doubt> unsettled = Stream.concat(
                        Stream.of(
                                found.declarer(),
                                change != null && change.from() < found.place() ? change.cell() : null,
                                // A red test takes a variable that is declared below it.
                                isRed ? pending.declaringVariable(test.step().words()) : null),
                        pending.affectingEveryName.stream().filter(cell -> isRed || !cell.isAheadOf(found.place())))
                .filter(Objects::nonNull)
                .map(cell -> requireNonNull(cell).doubtAt(found.place()))
                .min(Comparator.comparing(Doubt::isAhead));
        return unsettled
                .filter(doubt -> !doubt.isAhead())
                .or(() -> ofLaterVariable(test, isRed))
                .or(() -> unsettled);
    }

    private Finding ofStep(StepFacts step) {
        UnsettledCellChanges.Change change = UnsettledCellChanges.Change.earlier(
                pending.changing(step.stateIds()), step.usesOutside() ? pending.firstCode : null);
        Set<String> variables = step.stateIds().stream()
                .filter(Symbols::isVariable)
                .map(Symbols::nameOf)
                .collect(toSet());
        UnsettledCell redeclaring = pending.declaringVariable(variables);
        Finding found = new Finding(
                ofCell(step.cell()).orElse(null),
                pending.declaringCode(step.words()),
                redeclaring == null
                        ? change
                        : UnsettledCellChanges.Change.earlier(
                                change, new UnsettledCellChanges.Change(redeclaring, redeclaring.start())),
                step.place());
        for (String id : step.ids()) {
            found = Symbols.isVariable(id) ? found : found.plus(byDefinition.computeIfAbsent(id, this::ofDefinition));
        }
        return found;
    }

    private Finding ofDefinition(String id) {
        Set<String> words = new HashSet<>();
        audit.definitions.partsNamed(Symbols.nameOf(id)).forEach(part -> words.addAll(part.words()));
        DependencyGraph graph = audit.definitions.graph();
        // A method means the newest declaration of a variable, wherever that is. One that is not complete may lack any
        // word.
        Set<String> variables = graph.obstacle(id).isPresent()
                ? words
                : graph.compiled(id).stream()
                        .flatMap(code -> code.usage().uses().stream())
                        .filter(Symbols::isVariable)
                        .map(Symbols::nameOf)
                        .collect(toSet());
        return new Finding(
                ofDeclarations(id).orElse(null),
                UnsettledCellChanges.graver(pending.declaringCode(words), pending.declaringVariable(variables)),
                null,
                0);
    }

    /** A fresh run ends with the last declaration in the chapter, and the session has the one that ran last. */
    private Optional<Doubt> ofDeclarations(String id) {
        NavigableMap<Long, Cell> all = audit.orderFaults.declarationsOf(id);
        Collection<Cell> own = all.headMap(audit.state.outline().endOfChapter(chapter.end()), true)
                .descendingMap()
                .values();
        if (own.isEmpty()) {
            return audit.definitions
                    .graph()
                    .locationOf(id)
                    .flatMap(place -> audit.cells.numbered(place.cell()))
                    .flatMap(this::ofCell);
        }
        Cell last = own.iterator().next();
        return ofCell(last)
                .or(() -> own.stream()
                        .filter(other -> other.start().cell() > 0 && turnOf(other) > turnOf(last))
                        .findFirst()
                        .map(other -> new Doubt(
                                CellNames.of(last) + " declares " + id + " again, further down than "
                                        + CellNames.of(other) + ", whose version is in force",
                                false,
                                last.id().stream().toList())));
    }

    /** Whether a red test takes a later variable depends on its verdict at the moment when that cell runs. */
    private Optional<Doubt> ofLaterVariable(TestEntry test, boolean isRed) {
        TestStep step = test.step();
        return test.uses().stream()
                .filter(Symbols::isVariable)
                .filter(id -> isRed || step.hasFollowed(Symbols.nameOf(id)))
                .sorted()
                .flatMap(id -> {
                    NavigableMap<Long, Cell> all = audit.orderFaults.declarationsOf(id);
                    return all.tailMap(Outline.endOfCell(step.position()), false).entrySet().stream()
                            .filter(later -> chapter.contains(later.getKey())
                                    && !later.getKey().equals(all.firstKey()))
                            .flatMap(later -> later.getValue().id().stream())
                            .filter(audit.overtaken::contains)
                            .map(later -> new Doubt(
                                    audit.cells.nameOf(later) + " declares " + id
                                            + " again, and has not run since the cells above it",
                                    false,
                                    Stream.concat(test.cellId().stream(), Stream.of(later))
                                            .toList()));
                })
                .findFirst();
    }

    private Optional<Doubt> ofCell(Cell cell) {
        if (cell.id().isEmpty()) {
            // A start-up script has no number, and a fresh run has it too.
            return Optional.of(Doubt.of("it rests on code that was run from outside the notebook"))
                    .filter(doubt -> cell.start().cell() > 0);
        }
        return byCell.computeIfAbsent(cell.id().get(), id -> {
            UnsettledCell unsettled = audit.unsettled.get(id);
            if (unsettled != null || audit.cells.run(id).isEmpty()) {
                return Optional.ofNullable(unsettled).map(UnsettledCell::doubt);
            }
            return chapter.contains(audit.startOf(id))
                    ? audit.orderFaults.of(id)
                    : Optional.of(Doubt.of("a %scope or a %reset stands between this test and " + CellNames.of(cell)));
        });
    }

    private long turnOf(Cell cell) {
        return cell.id().flatMap(audit.cells::run).map(CellRunRecord::turn).orElse(Long.MAX_VALUE);
    }
}
