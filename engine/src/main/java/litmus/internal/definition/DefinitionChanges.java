package litmus.internal.definition;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** What has happened to the definitions since the tests were last brought up to date. */
public final class DefinitionChanges {
    /** The ids of definitions that were declared or dropped, or whose meaning has changed. */
    public final Set<String> changed = new HashSet<>();
    /** The ids in {@link #changed} that the running cell declared. */
    public final Set<String> declared = new HashSet<>();
    /** The ids in {@link #changed} that no longer exist. */
    public final Set<String> dropped = new HashSet<>();
    /** The ids of definitions whose code is unchanged, but which may have started or stopped blocking a test. */
    public final Set<String> touched = new HashSet<>();
    /** Simple names that now refer to something else, so that code which uses them must be compiled again. */
    public final Set<String> relinked = new HashSet<>();

    /** By the text of each import that no cell holds any longer, the names that it alone supplied. */
    public final Map<String, Set<String>> withdrawnImports = new HashMap<>();

    /** The binary names of classes that may have other signatures or constants, so that code which uses one must be compiled again. */
    public final Set<String> recompiledClasses = new HashSet<>();

    /** Whether the class path has gained or lost an entry. */
    public boolean classPath;

    private boolean everyName;
    private boolean imports;

    public boolean affectsImports() {
        return imports;
    }

    void affectImports() {
        imports = true;
    }

    /** Whether any name may have a new meaning, as after an import on demand. */
    public boolean affectsEveryName() {
        return everyName;
    }

    void affectEveryName() {
        everyName = true;
    }

    /** Whether these changes affect any of these ids or simple names. */
    public boolean affectsAnyOf(Set<String> idsAndNames) {
        return everyName
                || Stream.of(changed, touched, relinked).flatMap(Set::stream).anyMatch(idsAndNames::contains);
    }
}
