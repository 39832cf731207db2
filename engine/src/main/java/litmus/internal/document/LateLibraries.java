package litmus.internal.document;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.replay.ClassPathState;
import litmus.internal.replay.NotebookState;
import litmus.internal.replay.Outline;
import org.jspecify.annotations.Nullable;

/** Finds code that ran only because a magic below it, such as {@code %maven}, had added a library first. */
final class LateLibraries {
    private static final Pattern CLASS_OR_STAR = Pattern.compile("(?:static )?((?:\\P{Lu}[^.]*\\.)*[^.]+).*");

    private final KnownCells cells;
    private final Outline outline;
    private final ClassPathState classPath;
    private final DependencyGraph graph;
    /** The imports that fail in every cell that has them. Null until it is needed. */
    private @Nullable Set<String> failingImports;

    LateLibraries(KnownCells cells, NotebookState state, DependencyGraph graph) {
        this.cells = cells;
        this.outline = state.outline();
        this.classPath = state.classPath();
        this.graph = graph;
    }

    /** What keeps a cell that has run from compiling in a fresh run, as a phrase. A test only waits for its library. */
    Optional<String> of(String cellId) {
        long start = outline.startOf(cellId);
        CellText text = cells.ranText(cellId);
        Stream<String> own = !classPath.growsBelow(start)
                ? Stream.empty()
                : Stream.concat(text.imports.stream().map(LateLibraries::classOf), namedBy(cellId, text))
                        .filter(name -> isLate(name, start));
        return own.min(Comparator.naturalOrder())
                .map(name -> "needs " + name + ", which only a cell below it adds to the class path")
                .or(() -> failingImports().stream()
                        .filter(imported -> mayNeed(text, imported))
                        .findFirst()
                        .map(imported -> "needs the import of " + imported
                                + ", which stands above the cell that adds its library"));
    }

    /** For plain code that finds classes by name, as {@code DriverManager} does, and so does not say which library it needs. */
    Optional<String> ofSearchIn(String cellId) {
        long start = outline.startOf(cellId);
        List<Long> adding = classPath.growsBelow(start) ? classPath.cellsOfUnnamedEntries() : List.of();
        return adding.isEmpty()
                ? Optional.empty()
                : cells.ranIds().stream()
                        .filter(id -> outline.startOf(id) > start
                                && adding.contains(outline.startOf(id))
                                && turnOf(id) < turnOf(cellId))
                        .min(Comparator.comparingLong(outline::startOf))
                        .map(id -> "looks for classes by name, and had those that " + cells.nameOf(id)
                                + " adds further down");
    }

    /** A definition that names a library's class without its package only waits for it. */
    private Stream<String> namedBy(String cellId, CellText text) {
        Stream<String> inDefinitions = text.codeNames.stream()
                .flatMap(name -> graph.idsNamed(name).stream())
                .flatMap(id -> graph.compiled(id).stream())
                .flatMap(code -> code.usage().libraries().stream())
                .filter(name -> name.contains(".") && text.text.contains(name));
        return Stream.concat(cells.run(cellId).orElseThrow().plainUse().libraries().stream(), inDefinitions);
    }

    private Set<String> failingImports() {
        if (failingImports == null) {
            Map<String, Long> lastCells = new TreeMap<>();
            cells.ids()
                    .forEach(id ->
                            cells.text(id).imports.forEach(imported -> lastCells.put(imported, outline.startOf(id))));
            lastCells
                    .entrySet()
                    .removeIf(last ->
                            !classPath.growsBelow(last.getValue()) || !isLate(classOf(last.getKey()), last.getValue()));
            failingImports = lastCells.keySet();
        }
        return failingImports;
    }

    private static boolean mayNeed(CellText text, String imported) {
        return imported.endsWith("*") || text.words.contains(imported.substring(imported.lastIndexOf('.') + 1));
    }

    /** A cell with JUnit classes adds JUnit itself, if no cell above it has. */
    private boolean isLate(String className, long start) {
        return !className.startsWith("org.junit.") && classPath.suppliedFrom(className) > start;
    }

    private long turnOf(String cellId) {
        return cells.run(cellId).orElseThrow().turn();
    }

    /** The top-level class of an import, or its package with a star. */
    private static String classOf(String imported) {
        return CLASS_OR_STAR.matcher(imported).replaceFirst("$1");
    }
}
