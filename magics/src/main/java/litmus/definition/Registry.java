package litmus.definition;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import jdk.jshell.Snippet;
import litmus.compile.MethodIndex;
import litmus.journal.Fact;
import litmus.journal.Journal;
import litmus.source.Part;
import org.jspecify.annotations.Nullable;

/** The live definitions and imports, by each thing that they are looked up by. */
final class Registry {
    final Journal journal;
    private final MethodIndex methods;
    private final Map<String, Declared> byKey = new LinkedHashMap<>();
    private final Map<String, Declared> byId = new HashMap<>();
    private final Map<String, List<Declared>> byName = new HashMap<>();
    private final Map<Snippet, Declared> bySnippet = new HashMap<>();
    private final Map<Optional<String>, Set<Declared>> byCell = new HashMap<>();
    /** By the text between {@code import} and the semicolon. */
    final Map<String, Import> imports = new LinkedHashMap<>();

    /** An import that repeats a default has no snippet. */
    record Import(
            String text, Part part, Origin origin, @Nullable Snippet snippet) {
        String name() {
            return text.substring(text.lastIndexOf('.') + 1);
        }

        boolean isOnDemand() {
            return text.endsWith("*") || text.startsWith("module ");
        }
    }

    Registry(MethodIndex methods, Journal journal) {
        this.journal = journal;
        this.methods = methods;
    }

    Collection<Declared> all() {
        return byKey.values();
    }

    @Nullable
    Declared withKey(String key) {
        return byKey.get(key);
    }

    @Nullable
    Declared withId(String id) {
        return byId.get(id);
    }

    @Nullable
    Declared of(Snippet snippet) {
        return bySnippet.get(snippet);
    }

    List<Declared> named(String name) {
        return List.copyOf(byName.getOrDefault(name, List.of()));
    }

    void add(Declared declared) {
        byKey.put(declared.key, declared);
        byId.put(declared.id, declared);
        byName.computeIfAbsent(declared.name(), name -> new ArrayList<>()).add(declared);
        bySnippet.put(declared.snippet, declared);
        cellOf(declared).add(declared);
    }

    Set<Declared> declaredIn(String cellId) {
        return byCell.getOrDefault(Optional.of(cellId), Set.of());
    }

    /** For a definition that another run has declared again, unchanged. */
    void setOrigin(Declared declared, Origin origin) {
        cellOf(declared).remove(declared);
        declared.origin = origin;
        cellOf(declared).add(declared);
    }

    private Set<Declared> cellOf(Declared declared) {
        return byCell.computeIfAbsent(declared.origin.cellId(), id -> new HashSet<>());
    }

    /** Call this whenever it has been compiled. */
    void setId(Declared declared, String id) {
        forgetId(declared);
        declared.id = id;
        byId.put(id, declared);
        methods.put(id, declared.wrapper());
        journal.add(declared.toFact());
    }

    private void forgetId(Declared declared) {
        if (byId.remove(declared.id, declared)) {
            methods.remove(declared.id);
            journal.add(new Fact.Dropped(declared.id));
        }
    }

    void remove(Declared declared) {
        byKey.remove(declared.key, declared);
        forgetId(declared);
        byName.getOrDefault(declared.name(), new ArrayList<>()).remove(declared);
        bySnippet.remove(declared.snippet);
        cellOf(declared).remove(declared);
    }

    /** The imports that code with these words needs, leaving out the definitions that {@code hidden} accepts. */
    List<String> importsFor(Set<String> words, Predicate<Declared> hidden) {
        List<String> needed = usersImportsFor(words);
        needed.addAll(wrapperImportsFor(words, hidden));
        return needed;
    }

    List<String> usersImportsFor(Set<String> words) {
        List<String> needed = new ArrayList<>();
        for (Import each : imports.values()) {
            if (each.snippet() != null && (each.isOnDemand() || words.contains(each.name()))) {
                needed.add(each.text());
            }
        }
        return needed;
    }

    List<String> wrapperImportsFor(Set<String> words, Predicate<Declared> hidden) {
        List<String> needed = new ArrayList<>();
        for (String word : words) {
            for (Declared declared : byName.getOrDefault(word, List.of())) {
                if (declared.member != null && !hidden.test(declared)) {
                    needed.add("static " + declared.wrapper() + "." + word);
                }
            }
        }
        return needed;
    }
}
