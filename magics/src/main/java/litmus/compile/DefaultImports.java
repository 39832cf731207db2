package litmus.compile;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.javac.session.ParsedUnit;

/** What every cell can name without an import. Adding them to the parsed unit spares JShell a snippet for each. */
public final class DefaultImports {
    /** IJava's. */
    public static final List<String> CLASSIC = List.of(
            "java.util.*",
            "java.io.*",
            "java.math.*",
            "java.net.*",
            "java.util.concurrent.*",
            "java.util.prefs.*",
            "java.util.regex.*");
    /** These give way to the user's own imports, so that they make no old notebook ambiguous. */
    public static final List<String> YIELDING = List.of(
            "java.time.*",
            "java.util.function.*",
            "java.util.stream.*",
            "java.nio.file.*",
            "litmus.match.*",
            "litmus.ctest.*",
            "static litmus.Litmus.*",
            "static litmus.match.Matchers.*",
            "static litmus.display.Display.*");

    /** By simple name, the single imports that settle a clash in the user's favour. */
    private final Map<String, Set<String>> preferred = new HashMap<>();

    /** Takes note of the user's import on demand, given the names that it and the yielding ones both bring. */
    void prefer(String onDemand, Set<String> clashes) {
        for (String name : clashes) {
            preferred.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(onDemand.replace("*", name));
        }
    }

    void forget(String onDemand) {
        preferred.forEach((name, imports) -> imports.remove(onDemand.replace("*", name)));
    }

    void addTo(ParsedUnit unit, Set<String> identifiers) {
        if (!preferred.isEmpty()) {
            Set<String> imported = unit.importedNames();
            identifiers.stream()
                    .filter(name -> !imported.contains(name))
                    .flatMap(name ->
                            preferred.getOrDefault(name, Set.of()).stream().limit(1))
                    .forEach(unit::addImport);
        }
        CLASSIC.forEach(unit::addImport);
        YIELDING.forEach(unit::addImport);
    }
}
