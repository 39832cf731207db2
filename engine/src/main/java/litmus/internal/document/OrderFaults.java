package litmus.internal.document;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import litmus.internal.compile.DefaultImports;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import litmus.internal.session.Cell;
import litmus.internal.session.Doubt;
import litmus.result.Status;

/** Finds plain code that ran only because something below it had run first. In a fresh run, its cell would fail. */
final class OrderFaults {
    private final KnownCells cells;
    private final NotebookState state;
    private final DependencyGraph graph;
    private final LateLibraries libraries;
    /** For each import, the start of the first cell that has it, plus its line there. */
    private final Map<String, Long> imports = new HashMap<>();

    OrderFaults(KnownCells cells, NotebookState state, DependencyGraph graph) {
        this.cells = cells;
        this.state = state;
        this.graph = graph;
        this.libraries = new LateLibraries(cells, state, graph);
        cells.ids()
                .forEach(id -> cells.text(id)
                        .imports
                        .forEach(text -> imports.putIfAbsent(
                                text,
                                state.outline().startOf(id) + cells.text(id).lineOfImport(text))));
    }

    /** The cells that declare a definition, by the positions of their declarations. */
    NavigableMap<Long, Cell> declarationsOf(String id) {
        return Symbols.isVariable(id)
                ? state.plainSteps().declarationsOf(Symbols.nameOf(id))
                : state.outline().declarationsOf(id);
    }

    /** For a cell that has run with the text that it has now. */
    Optional<Doubt> of(String cellId) {
        List<CellRunRecord.PlainUse> plainCode = cells.run(cellId).orElseThrow().plainCode();
        long start = state.outline().startOf(cellId);
        Usage usage = plainCode.stream().map(CellRunRecord.PlainUse::usage).reduce(Usage.NONE, Usage::plus);
        return undeclared(usage, Outline.endOfCell(start), new HashSet<>())
                .map(id -> "uses " + id + ", which no cell above it declares")
                .or(() -> declaredTooLate(plainCode, start).map(id -> "uses " + id + " before it declares that"))
                .or(() -> lateImport(cellId, usage)
                        .map(text -> "needs the import of " + text + ", which stands below it"))
                .or(() -> libraries.of(cellId))
                .or(() -> libraries.ofSearchIn(cellId, this::findsClasses))
                .map(fault -> Doubt.of(cells.nameOf(cellId) + " " + fault));
    }

    private boolean findsClasses(Usage usage) {
        return Stream.concat(
                        Stream.of(usage),
                        graph.paths(usage.uses(), variable -> Set.of()).keySet().stream()
                                .filter(id -> !Symbols.isVariable(id))
                                .flatMap(id -> graph.compiled(id).stream())
                                .map(DependencyGraph.Compiled::usage))
                .anyMatch(each -> each.state().has(StateUse.Trait.FINDS_CLASSES));
    }

    /** A cell that runs again still finds what it declared further down in its last run. */
    private Optional<String> declaredTooLate(List<CellRunRecord.PlainUse> plainCode, long start) {
        Set<String> seen = new HashSet<>();
        return plainCode.stream()
                .flatMap(code -> undeclared(code.usage(), start + code.offset() + 1, seen).stream())
                .findFirst();
    }

    /** {@code seen} has the ids that are known to be declared above {@code end}, and gains more. */
    private Optional<String> undeclared(Usage usage, long end, Set<String> seen) {
        Deque<String> open = new ArrayDeque<>();
        new TreeSet<>(usage.uses()).stream().filter(seen::add).forEach(open::add);
        while (!open.isEmpty()) {
            String id = open.pop();
            NavigableMap<Long, Cell> declarations = declarationsOf(id);
            boolean isMissing = declarations.isEmpty()
                    ? graph.obstacle(id)
                            .filter(found -> found.status() == Status.STALE)
                            .isPresent()
                    : declarations.headMap(end).values().stream().noneMatch(cell -> stillDeclares(cell, id));
            if (isMissing) {
                return Optional.of(id);
            } else if (!Symbols.isVariable(id) && declarations.higherKey(end) == null) {
                // Otherwise the code ran on an earlier version, whose uses are not known.
                graph.compiled(id)
                        .ifPresent(code ->
                                code.usage().uses().stream().filter(seen::add).forEach(open::add));
            }
        }
        return Optional.empty();
    }

    private boolean stillDeclares(Cell cell, String id) {
        return cell.id()
                .map(own -> cells.holds(own)
                        && (!cells.isEdited(own) || cells.text(own).declares(Symbols.nameOf(id))))
                .orElse(true);
    }

    private Optional<String> lateImport(String cellId, Usage usage) {
        long start = state.outline().startOf(cellId);
        CellText own = cells.text(cellId);
        return imports.keySet().stream()
                .filter(text -> requireNonNull(imports.get(text)) > start)
                .filter(text -> {
                    String owner = text.substring(0, text.lastIndexOf('.') + 1);
                    return !DefaultImports.isDefault(owner + "*")
                            && own.plainWords.stream()
                                    .anyMatch(word -> firstImportOf(owner, word) > start + own.lineOfPlainWord(word)
                                            && supplies(text, owner + word, usage)
                                            && graph.idsNamed(word).isEmpty());
                })
                .min(Comparator.naturalOrder());
    }

    private long firstImportOf(String owner, String word) {
        return Math.min(
                imports.getOrDefault(owner + "*", Long.MAX_VALUE), imports.getOrDefault(owner + word, Long.MAX_VALUE));
    }

    private static boolean supplies(String importText, String name, Usage usage) {
        return importText.equals(name)
                || (importText.endsWith("*")
                        && (usage.libraries().contains(name)
                                || ClassLoader.getPlatformClassLoader().getResource(name.replace('.', '/') + ".class")
                                        != null));
    }
}
