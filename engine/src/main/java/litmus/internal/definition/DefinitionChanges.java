package litmus.internal.definition;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Stream;

/** What has happened to the definitions since the tests last looked. */
public final class DefinitionChanges {
    /** Ids of what was declared anew or dropped, or has a new meaning. */
    public final Set<String> changed = new HashSet<>();
    /** Those of them that the running cell declared. */
    public final Set<String> declared = new HashSet<>();
    /** Those of them that no longer exist. */
    public final Set<String> dropped = new HashSet<>();
    /** Ids whose code is as it was, but which may now hold a test back, or no longer do. */
    public final Set<String> touched = new HashSet<>();
    /** Simple names for which code must be compiled again. */
    public final Set<String> relinked = new HashSet<>();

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

    /** Whether they bear on any of these ids or simple names. */
    public boolean concern(Set<String> idsAndNames) {
        return everyName
                || Stream.of(changed, touched, relinked).flatMap(Set::stream).anyMatch(idsAndNames::contains);
    }
}
