package litmus.definition;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.PersistentSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import litmus.compile.Diagnostics;
import litmus.compile.Symbols;
import litmus.compile.Usage;
import litmus.journal.Fact;
import litmus.link.Linker;
import litmus.link.Shipment;
import litmus.remote.Remote;
import litmus.source.JavaText;
import litmus.source.Part;
import litmus.source.Problem;
import litmus.source.Token;
import litmus.worker.Request;
import org.jspecify.annotations.Nullable;

/** Gives declarations to JShell, and brings the registry, the worker and the record of changes up to date with what it did. */
final class Ledger {
    private final Snippets snippets;
    private final Registry registry;
    private final Remote remote;
    private final Set<String> shipped = new HashSet<>();
    private final Set<String> reset = new LinkedHashSet<>();
    private final Set<Declared> compiled = new LinkedHashSet<>();
    private Changes changes = new Changes();
    private int versions;

    /** {@code declared} may be incomplete if there are problems, as one of several variables may be wrong. */
    record Entered(List<Declared> declared, List<Problem> problems) {}

    Ledger(Snippets snippets, Registry registry, Remote remote) {
        this.snippets = snippets;
        this.registry = registry;
        this.remote = remote;
    }

    Changes changes() {
        return changes;
    }

    Changes takeChanges() {
        Changes taken = changes;
        changes = new Changes();
        return taken;
    }

    /** The variables whose class was replaced since the last call, and which have not been set since. */
    List<Declared> takeReset() {
        List<Declared> lost = reset.stream()
                .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                .filter(variable -> variable.value == Declared.Value.LOST)
                .toList();
        reset.clear();
        return lost;
    }

    /** The live definitions that JShell has compiled since the last call. */
    List<Declared> takeCompiled() {
        List<Declared> live = compiled.stream()
                .filter(each -> registry.of(each.snippet) != null)
                .toList();
        compiled.clear();
        return live;
    }

    Entered enter(Part part, JavaText text, Origin origin) {
        Set<String> ids = new HashSet<>();
        for (Token name : part.kind() == Part.Kind.METHOD ? List.<Token>of() : part.names()) {
            ids.add(part.kind() == Part.Kind.TYPE ? Symbols.type(name.text()) : Symbols.variable(name.text()));
        }
        Snippets.Outcome outcome = snippets.eval(text.toString(), ids);
        Map<String, Declared> replaced = new HashMap<>();
        for (SnippetEvent event : outcome.events()) {
            Declared old = registry.of(event.snippet());
            if (old != null && !event.status().isActive()) {
                replaced.put(old.key, old);
                registry.remove(old);
            }
        }
        List<Declared> declared = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (SnippetEvent event : outcome.events()) {
            if (event.causeSnippet() != null) {
                continue;
            }
            if (!event.status().isActive()) {
                problems.addAll(problemsOf(event.snippet(), text));
            } else if (event.snippet() instanceof DeclarationSnippet snippet) {
                declared.add(new Declared(part, text, snippet, origin));
            } else if (part.kind() == Part.Kind.IMPORT) {
                addImport(part, origin, event.snippet());
            } else {
                problems.add(new Problem(part.source(), part.first().start(), "This is not a declaration.", ""));
            }
        }
        declared.forEach(registry::add);
        update(outcome, declared, replaced);
        return new Entered(declared, problems);
    }

    /** Lets a type stand for its unchanged declaration in another run. */
    void keep(Declared type, Part part, JavaText text, Origin origin) {
        registry.setOrigin(type, origin);
        type.part = part;
        type.text = text;
        type.orphaned = "";
        changes.declared.add(type.id);
        remote.move(type.wrapper(), part.location().sourceName());
        changes.changed.add(type.id);
    }

    void drop(Declared declared) {
        registry.remove(declared);
        update(snippets.drop(declared.snippet), List.of(), Map.of(declared.key, declared));
    }

    void drop(Registry.Import dropped) {
        registry.imports.remove(dropped.text());
        if (dropped.snippet() != null) {
            noteImport(dropped);
            update(snippets.drop(dropped.snippet()), List.of(), Map.of());
        }
    }

    private void addImport(Part part, Origin origin, Snippet snippet) {
        registry.imports
                .values()
                .removeIf(old -> old.snippet() != null
                        && !snippets.shell().status(old.snippet()).isActive());
        Registry.Import added = new Registry.Import(Definitions.importText(part), part, origin, snippet);
        registry.imports.put(added.text(), added);
        noteImport(added);
    }

    private void noteImport(Registry.Import changed) {
        registry.journal.add(new Fact.Imports(List.copyOf(registry.imports.keySet())));
        changes.affectImports();
        if (changed.isOnDemand()) {
            changes.affectEveryName();
        } else {
            changes.relinked.add(changed.name());
        }
    }

    private void update(Snippets.Outcome outcome, List<Declared> declared, Map<String, Declared> replaced) {
        for (Declared fresh : declared) {
            refresh(fresh, outcome.compiled().get(fresh.key), true);
            Declared old = replaced.get(fresh.key);
            if (old == null || fresh.member == null || !old.wrapper().equals(fresh.wrapper())) {
                changes.relinked.add(fresh.name());
            }
            changes.declared.add(fresh.id);
            changes.changed.add(fresh.id);
        }
        for (Declared old : replaced.values()) {
            Declared successor = registry.withKey(old.key);
            if (successor == null || !successor.id.equals(old.id)) {
                changes.changed.add(old.id);
                if (successor == null) {
                    changes.dropped.add(old.id);
                }
                changes.relinked.add(old.name());
            }
            if (successor == null || !successor.wrapper().equals(old.wrapper())) {
                clearValue(old, old.wrapper());
            }
        }
        outcome.compiled().forEach((key, member) -> {
            Declared dependent = registry.withKey(key);
            if (dependent != null && !declared.contains(dependent)) {
                refreshDependent(dependent, member);
            }
        });
    }

    private void refreshDependent(Declared dependent, Member member) {
        String id = dependent.id;
        String wrapper = dependent.wrapper();
        Usage usage = dependent.usage();
        List<Object> trouble = List.of(dependent.lacks, dependent.error);
        refresh(dependent, member, false);
        boolean moved = !wrapper.equals(dependent.wrapper());
        if (moved) {
            changes.relinked.add(dependent.name());
        }
        if (moved && dependent.kind() != Part.Kind.METHOD) {

            changes.touched.add(id);
            if (dependent.value == Declared.Value.SET) {
                dependent.value = Declared.Value.LOST;
                reset.add(id);
                clearValue(dependent, wrapper);
            }
        }
        if (!usage.bindsLike(dependent.usage()) || !trouble.equals(List.of(dependent.lacks, dependent.error))) {
            changes.changed.add(id);
        }
    }

    private void refresh(Declared declared, @Nullable Member member, boolean isNew) {
        compiled.add(declared);
        PersistentSnippet snippet = declared.snippet;
        declared.lacks = snippets.shell()
                .unresolvedDependencies((DeclarationSnippet) snippet)
                .map(Diagnostics::tidy)
                .toList();
        boolean valid = snippets.shell().status(snippet) == Snippet.Status.VALID;
        declared.error = valid || !declared.lacks.isEmpty()
                ? ""
                : problemsOf(snippet, declared.text).get(0).message();
        declared.compiled(snippets.shell().status(snippet).isDefined() ? member : null);
        registry.setId(declared, declared.member == null ? declared.id : declared.member.id());
        if (declared.member != null
                && (isNew || declared.kind() == Part.Kind.METHOD || !shipped.contains(declared.wrapper()))) {
            ship(declared, declared.member);
        }
    }

    private void ship(Declared declared, Member member) {
        String wrapper = member.wrapper();
        boolean isFirst = shipped.add(wrapper);
        String name = isFirst ? wrapper : wrapper + "_v" + ++versions;
        Part part = declared.part;
        List<Token> tokens = part.bareTokens();
        int firstLine = part.location().line();
        int lastLine =
                part.source().locate(tokens.get(tokens.size() - 1).end() - 1).line();
        Linker linker = new Linker(
                part.location().sourceName(),
                line -> Math.max(firstLine, Math.min(lastLine, lastLine - member.lastLine() + line)));
        Shipment linked = linker.link(snippets.keeper().classesOf(wrapper), wrapper, name);
        // Other classes name only the first version. A later one is reached through its binding alone.
        Shipment version = isFirst ? linked : remote.reuseOr(linked);
        List<Request.Binding> bindings = new ArrayList<>();
        if (declared.kind() == Part.Kind.METHOD) {
            String descriptor = snippets.keeper()
                    .shapeOf(wrapper)
                    .members()
                    .get(member.index())
                    .descriptor();
            bindings.add(new Request.Binding(version.name(), declared.name(), descriptor));
        }
        remote.defineForGood(isFirst ? wrapper : wrapper + " " + declared.key, version.classes(), bindings);
        declared.initializerClass = version.name();
        declared.initializer = member.initializer();
        declared.mutability = member.mutability();
    }

    private void clearValue(Declared variable, String wrapper) {
        if (variable.kind() == Part.Kind.VARIABLE && !wrapper.isEmpty()) {
            remote.send(new Request.ClearVariable(wrapper, variable.name()));
        }
    }

    private List<Problem> problemsOf(Snippet snippet, JavaText text) {
        List<Problem> problems = snippets.shell()
                .diagnostics(snippet)
                .filter(Diag::isError)
                .map(error -> Diagnostics.problem(
                        text, (int) error.getPosition(), error.getCode(), error.getMessage(Locale.ROOT)))
                .toList();
        return problems.isEmpty()
                ? List.of(new Problem(text.source(), text.origin(0), "This does not compile.", ""))
                : problems;
    }
}
