package litmus.internal.definition;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import litmus.internal.compile.Compiler;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Unit;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;

/** Compiles the session's types and methods again, each in the wrapper that it has, so that all other code still fits. */
public final class RecompiledDefinitions extends RecompiledUnits {

    private final DefinitionRegistry registry;
    private final Map<Piece, LiveDefinition> definitions = new LinkedHashMap<>();

    public RecompiledDefinitions(Compiler compiler, DependencyGraph graph) {
        super(compiler);
        this.registry = graph.registry;
        for (LiveDefinition declared : registry.all()) {
            if (declared.kind() != Part.Kind.VARIABLE
                    && declared.member != null
                    && declared.lacks.isEmpty()
                    && declared.error.isEmpty()
                    && !declared.isGenerated()) {
                definitions.put(new Piece(declared.text, declared.name(), false), declared);
            }
        }
    }

    @Override
    public List<Piece> pieces() {
        return definitions.keySet().stream()
                .filter(piece -> definitionOf(piece).orphanReason.isEmpty())
                .toList();
    }

    @Override
    protected String codeOf(Piece piece) {
        return requireNonNull(definitionOf(piece).code).name();
    }

    /** Overloads share a wrapper, so each unit has all of them. */
    @Override
    protected Map<Unit, List<Piece>> unitsFor(Collection<Piece> chosen, Function<Piece, JavaText> texts) {
        Set<String> wrappers =
                chosen.stream().map(piece -> definitionOf(piece).wrapper()).collect(toSet());
        Map<String, List<Piece>> byWrapper = new LinkedHashMap<>();
        definitions.forEach((piece, declared) -> {
            if (wrappers.contains(declared.wrapper())) {
                byWrapper
                        .computeIfAbsent(declared.wrapper(), key -> new ArrayList<>())
                        .add(piece);
            }
        });
        Map<Unit, List<Piece>> units = new LinkedHashMap<>();
        byWrapper.forEach((wrapper, pieces) -> {
            Unit unit = new Unit(wrapper.substring(wrapper.indexOf('.') + 1));
            for (Piece piece : pieces) {
                LiveDefinition declared = definitionOf(piece);
                Set<String> words = new HashSet<>(declared.part.words());
                declared.usage().uses().forEach(id -> words.add(Symbols.nameOf(id)));
                unit.add(new JavaText(declared.part.source())
                                .add("public static ", declared.part.first().start()))
                        .add(texts.apply(piece))
                        .addImports(registry.importsFor(
                                words, other -> other.wrapper().equals(wrapper)))
                        .addImports(declared.keptImports.values());
            }
            units.put(unit, pieces);
        });
        return units;
    }

    private LiveDefinition definitionOf(Piece piece) {
        return requireNonNull(definitions.get(piece));
    }
}
