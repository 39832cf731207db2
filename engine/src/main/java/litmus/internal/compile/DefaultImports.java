package litmus.internal.compile;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.prefs.Preferences;
import java.util.stream.Stream;
import litmus.internal.javac.session.ParsedUnit;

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

    private static final List<String> ALL =
            Stream.concat(CLASSIC.stream(), YIELDING.stream()).toList();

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

    /** @param forCompletion whether to import what the unit does not name yet */
    void addTo(ParsedUnit unit, Set<String> identifiers, boolean forCompletion) {
        if (!preferred.isEmpty()) {
            Set<String> imported = unit.importedNames();
            identifiers.stream()
                    .filter(name -> !imported.contains(name))
                    .flatMap(name ->
                            preferred.getOrDefault(name, Set.of()).stream().limit(1))
                    .forEach(unit::addImport);
        }
        for (String onDemand : ALL) {
            if (forCompletion || mayBring(onDemand, identifiers)) {
                unit.addImport(onDemand);
            }
        }
    }

    /** javac lists every package that a unit imports, which is a large part of a first compilation. */
    private static boolean mayBring(String onDemand, Set<String> identifiers) {
        if (!onDemand.startsWith("java.")) {
            return true;
        }
        Module module = (onDemand.equals("java.util.prefs.*") ? Preferences.class : Object.class).getModule();
        for (String name : identifiers) {
            if (!name.isEmpty()
                    && Character.isUpperCase(name.charAt(0))
                    && Class.forName(module, onDemand.replace("*", name)) != null) {
                return true;
            }
        }
        return false;
    }
}
