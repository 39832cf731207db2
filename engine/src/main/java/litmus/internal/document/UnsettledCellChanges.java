package litmus.internal.document;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.source.ImplicitPermits;
import litmus.internal.source.Part;
import org.jspecify.annotations.Nullable;

/** What the unsettled cells of one chapter would do to names and to state, if they ran. */
final class UnsettledCellChanges {
    private static final Set<String> VALUE_TYPES =
            Set.of("boolean", "byte", "short", "char", "int", "long", "float", "double", "String");

    private final Definitions definitions;
    private final DependencyGraph graph;
    private final Map<String, UnsettledCell> byCodeName = new HashMap<>();
    private final Map<String, UnsettledCell> byVariable = new HashMap<>();
    private final Map<String, Change> byState = new HashMap<>();
    final List<UnsettledCell> affectingEveryName = new ArrayList<>();
    /** The first that runs plain code, and the first that runs any code. */
    @Nullable
    Change firstPlainCode;

    @Nullable
    Change firstCode;

    /** The first that is new or gone, and so changes the numbers of those below it. */
    @Nullable
    Change firstRenumbering;

    /** A cell that may change some state, for the steps below the position {@code from}. */
    record Change(UnsettledCell cell, long from) {
        static @Nullable Change earlier(@Nullable Change one, @Nullable Change other) {
            return one == null || (other != null && other.from < one.from) ? other : one;
        }
    }

    UnsettledCellChanges(List<UnsettledCell> cells, Definitions definitions) {
        this.definitions = definitions;
        this.graph = definitions.graph();
        cells.forEach(this::add);
    }

    /** Of two cells that declare a name, the one that casts the stronger doubt. */
    static @Nullable UnsettledCell graver(@Nullable UnsettledCell one, @Nullable UnsettledCell other) {
        if (one == null || other == null) {
            return one == null ? other : one;
        }
        return one.isNew() && (!other.isNew() || other.start() < one.start()) ? other : one;
    }

    /** A cell that declares or imports a method or a class with one of these names. */
    @Nullable
    UnsettledCell declaringCode(Set<String> words) {
        return declaring(byCodeName, words);
    }

    @Nullable
    UnsettledCell declaringVariable(Set<String> words) {
        return declaring(byVariable, words);
    }

    /** The first cell that may change one of these variables, or the static fields of one of these definitions. */
    @Nullable
    Change changing(Set<String> stateIds) {
        Change first = null;
        for (String id : stateIds) {
            first = Change.earlier(first, byState.get(id));
            first = id.startsWith(Symbols.variable("$")) ? Change.earlier(first, firstRenumbering) : first;
        }
        return first;
    }

    private static @Nullable UnsettledCell declaring(Map<String, UnsettledCell> byName, Set<String> words) {
        UnsettledCell found = null;
        for (String word : byName.isEmpty() ? Set.<String>of() : words) {
            found = graver(found, byName.get(word));
        }
        return found;
    }

    private void add(UnsettledCell cell) {
        for (CellText text : List.of(cell.now(), cell.before())) {
            text.codeNames.forEach(name -> byCodeName.merge(name, cell, UnsettledCellChanges::graver));
            text.variables.forEach(name -> byVariable.merge(name, cell, UnsettledCellChanges::graver));
        }
        sealedTypesExtendedBy(cell).forEach(name -> byCodeName.merge(name, cell, UnsettledCellChanges::graver));
        if (cell.affectsEveryName()) {
            affectingEveryName.add(cell);
        }
        // A step anywhere may call a method that is redefined, and so come to change what the new text names.
        boolean redefines = cell.now().codeNames.stream()
                .anyMatch(name -> !graph.idsNamed(name).isEmpty());
        Change change = new Change(cell, redefines ? 0 : cell.start());
        stateNamedIn(cell.now()).forEach(id -> byState.merge(id, change, Change::earlier));
        Change inPlace = new Change(cell, cell.start());
        firstRenumbering = (cell.isNew() || cell.now().text.isEmpty())
                ? Change.earlier(firstRenumbering, inPlace)
                : firstRenumbering;
        firstPlainCode = cell.hasPlainCode() ? Change.earlier(firstPlainCode, inPlace) : firstPlainCode;
        firstCode = cell.hasPlainCode() || cell.now().hasTests ? Change.earlier(firstCode, inPlace) : firstCode;
    }

    /** A sealed type without {@code permits} is declared again when a cell gives it other subtypes. */
    private List<String> sealedTypesExtendedBy(UnsettledCell cell) {
        return cell.now().types.stream()
                .flatMap(type -> type.words().stream())
                .distinct()
                .flatMap(word -> definitions.partsNamed(word).stream())
                .filter(type -> type.kind() == Part.Kind.TYPE)
                .filter(type -> !ImplicitPermits.impliedSubtypes(type, cell.now().types)
                        .equals(ImplicitPermits.impliedSubtypes(type, cell.before().types)))
                .map(Part::name)
                .toList();
    }

    private Set<String> stateNamedIn(CellText text) {
        Set<String> named = text.words.stream()
                .flatMap(word -> graph.idsNamed(word).stream())
                .collect(toSet());
        Set<String> assigned = named.stream().anyMatch(Symbols::isVariable) ? text.assigned() : Set.of();
        Set<String> state = new HashSet<>();
        for (String id : graph.paths(named, variable -> Set.of()).keySet()) {
            graph.compiled(id).ifPresent(code -> {
                if (!VALUE_TYPES.contains(code.type()) || assigned.contains(Symbols.nameOf(id))) {
                    state.add(id);
                }
                state.addAll(code.usage().state().assigns());
            });
        }
        return state;
    }
}
