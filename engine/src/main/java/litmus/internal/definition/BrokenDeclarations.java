package litmus.internal.definition;

import static java.util.stream.Collectors.toSet;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.session.Cell;
import litmus.internal.session.CompileProblem;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;

/** Finds every error in the types and methods of some cells, including the names that they would wait for. */
record BrokenDeclarations(DefinitionRegistry registry, DryRunCompiler dryRun) {
    List<CompileProblem> problemsIn(List<Cell> cells) {
        List<Source> sources = cells.stream()
                .map(cell -> new Source(cell.text(), cell.start()))
                .toList();
        Map<String, Part> latest = new LinkedHashMap<>();
        sources.stream()
                .flatMap(source -> Splitter.split(source, registry::isAccepted).stream())
                .filter(part -> part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD)
                .forEach(part -> latest.put(part.signature(), part));
        List<Part> all = List.copyOf(latest.values());
        Set<String> broken =
                all.stream().filter(part -> !works(part)).map(Part::name).collect(toSet());
        // With their overloads, which a method's wrapper would otherwise hide.
        List<Part> suspects =
                all.stream().filter(part -> broken.contains(part.name())).toList();
        return suspects.isEmpty()
                ? List.of()
                : dryRun.ofCode(suspects, all).stream()
                        .map(problem ->
                                problem.inCell(sources.indexOf(problem.span().source())))
                        .toList();
    }

    private boolean works(Part part) {
        return registry.named(part.name()).stream()
                .anyMatch(live -> live.lacks.isEmpty()
                        && live.error.isEmpty()
                        && live.part.code().spelling().equals(part.code().spelling()));
    }
}
