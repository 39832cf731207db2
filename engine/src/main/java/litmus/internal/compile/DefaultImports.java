package litmus.internal.compile;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.prefs.Preferences;
import java.util.stream.Stream;
import litmus.internal.javac.session.ParsedUnit;

/** The imports that every cell has. They are added to each parsed unit, so JShell needs no snippet for them. */
public final class DefaultImports {
    /** The default imports of the IJava kernel. */
    public static final List<String> CLASSIC = List.of(
            "java.util.*",
            "java.io.*",
            "java.math.*",
            "java.net.*",
            "java.util.concurrent.*",
            "java.util.prefs.*",
            "java.util.regex.*");
    /**
     * Litmus's additions. The user's own imports win over these, so that no name in an old notebook becomes ambiguous.
     */
    public static final List<String> YIELDING = List.of(
            "java.time.*",
            "java.util.function.*",
            "java.util.stream.*",
            "java.nio.file.*",
            "litmus.match.*",
            "litmus.ctest.*",
            "litmus.property.*",
            "static litmus.Litmus.*",
            "static litmus.match.Matchers.*",
            "static litmus.display.Display.*");

    private static final List<String> ALL =
            Stream.concat(CLASSIC.stream(), YIELDING.stream()).toList();

    /** By a simple name, the imports of the JDK that have a class of that name. */
    private static final Map<String, List<String>> SUPPLIERS = new ConcurrentHashMap<>();

    /** For each simple name that clashes with a default, the single imports that make the user's import win. */
    private final Map<String, Set<String>> preferred = new HashMap<>();

    /** Whether every cell has this import on demand. */
    public static boolean isDefault(String onDemand) {
        return onDemand.equals("java.lang.*") || ALL.contains(onDemand);
    }

    /** Records the user's on-demand import. {@code clashes} are the names that {@link #YIELDING} imports too. */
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
            if (forCompletion || maySupply(onDemand, identifiers)) {
                unit.addImport(onDemand);
            }
        }
    }

    /** Whether the import may supply one of these names. Others are left out, since javac is slow to list a package. */
    private static boolean maySupply(String onDemand, Set<String> identifiers) {
        if (!onDemand.startsWith("java.")) {
            return !onDemand.equals("litmus.property.*") || identifiers.contains("Gen");
        }
        for (String name : identifiers) {
            if (!name.isEmpty()
                    && Character.isUpperCase(name.charAt(0))
                    && SUPPLIERS
                            .computeIfAbsent(name, DefaultImports::suppliersOf)
                            .contains(onDemand)) {
                return true;
            }
        }
        return false;
    }

    private static List<String> suppliersOf(String name) {
        List<String> found = new ArrayList<>();
        for (String onDemand : ALL) {
            Module module = (onDemand.equals("java.util.prefs.*") ? Preferences.class : Object.class).getModule();
            if (onDemand.startsWith("java.") && Class.forName(module, onDemand.replace("*", name)) != null) {
                found.add(onDemand);
            }
        }
        return List.copyOf(found);
    }
}
