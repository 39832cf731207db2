package litmus.internal.document;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.suite.TestEntry;
import litmus.result.Status;

/** Chooses the cells to run so that old verdicts become current. It leaves alone those that no test needs. */
public final class RefreshOrder {
    private final Audit audit;
    private final Set<String> candidates;

    /** The cells that are {@code done} do not run again. Nor does a reset, which would cost the user their variables. */
    public RefreshOrder(Audit audit, Set<String> done) {
        this.audit = audit;
        KnownCells cells = audit.cells;
        this.candidates = cells.stretchOf(cells.lastRun()).stream()
                .filter(id -> !done.contains(id)
                        && !(cells.text(id).resets && !cells.ranIds().isEmpty()))
                .collect(toSet());
    }

    public Optional<String> next(List<TestEntry> tests, List<UnrunTests.Unrun> unrun) {
        Stream<String> forTests =
                tests.stream().filter(test -> test.result().isPresent()).flatMap(this::cellsFor);
        return Stream.concat(forTests, unrun.stream().map(UnrunTests.Unrun::cellId))
                .filter(candidates::contains)
                .min(Comparator.comparingLong(audit::startOf))
                .map(this::orWhatItNeeds);
    }

    private Stream<String> cellsFor(TestEntry test) {
        Stream<String> settling = audit.of(test).stream().flatMap(doubt -> doubt.cellsToRun().stream());
        if (test.result().orElseThrow().status() != Status.STALE) {
            return settling;
        }
        DependencyGraph graph = audit.definitions.graph();
        Stream<String> declaring = graph.paths(test.uses(), audit.state.plainSteps()::usesBehind).keySet().stream()
                .filter(id -> graph.obstacle(id)
                        .filter(found -> found.status() == Status.STALE)
                        .isPresent())
                .flatMap(id -> candidates.stream()
                        .filter(cell -> audit.cells.text(cell).declares(Symbols.nameOf(id))));
        return Stream.of(
                        settling,
                        declaring,
                        test.cellsToRefresh().values().stream().flatMap(cell -> cell.id().stream()))
                .flatMap(ids -> ids);
    }

    /** The cell, unless an unsettled one above it declares or changes something that it needs. */
    private String orWhatItNeeds(String cellId) {
        List<UnsettledCell> above = new ArrayList<>(audit.unsettled.values());
        above.removeIf(cell -> cell.start() >= audit.startOf(cellId) || !candidates.contains(cell.id()));
        Collections.reverse(above);
        Set<String> variables = audit.cells.ids().stream()
                .flatMap(id -> audit.cells.text(id).variables.stream())
                .collect(toSet());
        Set<String> needed = new HashSet<>(namesReachedBy(cellId));
        String first = cellId;
        for (UnsettledCell cell : above) {
            if (cell.affectsEveryName()
                    || needed.stream().anyMatch(cell.now()::declares)
                    || cell.now().plainWords.stream()
                            .anyMatch(word -> variables.contains(word) && needed.contains(word))) {
                first = cell.id();
                needed.addAll(namesReachedBy(first));
            }
        }
        return first;
    }

    private Set<String> namesReachedBy(String cellId) {
        DependencyGraph graph = audit.definitions.graph();
        Set<String> names = new HashSet<>(audit.cells.text(cellId).words);
        graph.paths(
                        names.stream()
                                .flatMap(word -> graph.idsNamed(word).stream())
                                .collect(toSet()),
                        variable -> Set.of())
                .keySet()
                .forEach(id ->
                        audit.definitions.partsNamed(Symbols.nameOf(id)).forEach(part -> names.addAll(part.words())));
        return names;
    }
}
