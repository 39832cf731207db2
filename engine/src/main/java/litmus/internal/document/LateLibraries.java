package litmus.internal.document;

import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.compile.Usage;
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
        Stream<String> own = !classPath.growsBelow(start) ? Stream.empty() : lateIn(cellId, text, start);
        return own.min(Comparator.naturalOrder())
                .map(name -> "needs " + name + ", which only "
                        + (classPath.suppliedFrom(name) > Outline.endOfCell(start) ? "a cell below it" : "a later line")
                        + " adds to the class path")
                .or(() -> failingImports().stream()
                        .filter(imported -> mayNeed(text, imported))
                        .findFirst()
                        .map(imported -> "needs the import of " + imported
                                + ", which stands above the cell that adds its library"));
    }

    /** For plain code that finds classes by name, as {@code DriverManager} does, and so does not say which library it needs. */
    Optional<String> ofSearchIn(String cellId, Predicate<Usage> findsClasses) {
        long start = outline.startOf(cellId);
        CellRunRecord run = cells.run(cellId).orElseThrow();
        Optional<Long> search = !classPath.growsBelow(start)
                ? Optional.empty()
                : run.plainCode().stream()
                        .filter(code -> findsClasses.test(code.usage()))
                        .findFirst()
                        .map(code -> start + code.line());
        List<Long> adding = search.filter(classPath::growsBelow).isEmpty()
                ? List.of()
                : classPath.placesOfUnnamedEntries().stream()
                        .filter(place -> place > search.orElseThrow()
                                && (place > Outline.endOfCell(start) || classPath.onlyRepeats(place)))
                        .map(Outline::startOfCell)
                        .toList();
        return adding.isEmpty()
                ? Optional.empty()
                : cells.ranIds().stream()
                        .filter(id -> adding.contains(outline.startOf(id)) && turnOf(id) <= turnOf(cellId))
                        .min(Comparator.comparingLong(outline::startOf))
                        .map(id -> "looks for classes by name, and had those that " + cells.nameOf(id)
                                + " adds further down");
    }

    /** A definition that names a library's class without its package only waits for it. */
    private Stream<String> lateIn(String cellId, CellText text, long start) {
        CellRunRecord run = cells.run(cellId).orElseThrow();
        Stream<String> inImports = text.imports.stream()
                .filter(imported -> isLate(classOf(imported), start + text.lineOfImport(imported)))
                .map(LateLibraries::classOf);
        Stream<String> inPlainCode = run.plainCode().stream()
                .flatMap(code -> code.usage().libraries().stream().filter(name -> isLate(name, start + code.line())));
        Stream<String> inDefinitions = text.codeNames.stream()
                .flatMap(own -> graph.idsNamed(own).stream()
                        .flatMap(id -> graph.compiled(id).stream())
                        .flatMap(code -> code.usage().libraries().stream())
                        .filter(name -> name.contains(".") && text.text.contains(name))
                        .filter(name -> isLate(name, start + text.lineOfCode(own))));
        return Stream.of(inImports, inPlainCode, inDefinitions).flatMap(names -> names);
    }

    private Set<String> failingImports() {
        if (failingImports == null) {
            Map<String, Long> lastCells = new TreeMap<>();
            cells.ids()
                    .forEach(id -> cells.text(id)
                            .imports
                            .forEach(imported -> lastCells.put(
                                    imported,
                                    outline.startOf(id) + cells.text(id).lineOfImport(imported))));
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
    private boolean isLate(String className, long place) {
        return !className.startsWith("org.junit.") && classPath.suppliedFrom(className) > place;
    }

    private long turnOf(String cellId) {
        return cells.run(cellId).orElseThrow().turn();
    }

    /** The top-level class of an import, or its package with a star. */
    private static String classOf(String imported) {
        return CLASS_OR_STAR.matcher(imported).replaceFirst("$1");
    }
}
