package litmus.internal.definition;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.Diag;
import jdk.jshell.PersistentSnippet;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;
import litmus.internal.compile.Diagnostics;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.journal.JournalEntry;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.TypeLifter;
import litmus.internal.link.UserCode;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.Token;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import org.jspecify.annotations.Nullable;

/** Gives declarations to JShell, and brings the registry, the worker and the record of changes up to date with what it did. */
final class SnippetSynchronizer {
    private final JShellEvaluator snippets;
    private final DefinitionRegistry registry;
    private final WorkerClient workerClient;
    private final Set<String> sentWrappers = new HashSet<>();
    private final Set<String> reset = new LinkedHashSet<>();
    private final Set<LiveDefinition> compiled = new LinkedHashSet<>();
    private DefinitionChanges changes = new DefinitionChanges();
    private int versions;

    /** {@code declared} may be incomplete if there are problems, as one of several variables may be wrong. */
    record Entered(List<LiveDefinition> declared, List<Problem> problems) {}

    SnippetSynchronizer(JShellEvaluator snippets, DefinitionRegistry registry, WorkerClient workerClient) {
        this.snippets = snippets;
        this.registry = registry;
        this.workerClient = workerClient;
    }

    DefinitionChanges changes() {
        return changes;
    }

    DefinitionChanges takeChanges() {
        DefinitionChanges taken = changes;
        changes = new DefinitionChanges();
        return taken;
    }

    /** The variables whose class was replaced since the last call, and which have not been set since. */
    List<LiveDefinition> takeReset() {
        List<LiveDefinition> lost = reset.stream()
                .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                .filter(variable -> variable.value == LiveDefinition.Value.LOST)
                .toList();
        reset.clear();
        return lost;
    }

    /** The live definitions that JShell has compiled since the last call, or that were declared again unchanged. */
    List<LiveDefinition> takeCompiled() {
        List<LiveDefinition> live = compiled.stream()
                .filter(each -> registry.of(each.snippet) != null)
                .toList();
        compiled.clear();
        return live;
    }

    Entered enter(Part part, JavaText text, CellRunId origin) {
        Set<String> ids = new HashSet<>();
        for (Token name : part.kind() == Part.Kind.METHOD ? List.<Token>of() : part.names()) {
            ids.add(part.kind() == Part.Kind.TYPE ? Symbols.type(name.text()) : Symbols.variable(name.text()));
        }
        workerClient.isolation().ifPresent(graded -> graded.noteDeclaration(part.location(), part.declaredNames()));
        JShellEvaluator.Outcome outcome = snippets.eval(text, ids, part.declaredNames());
        Map<String, LiveDefinition> replaced = new HashMap<>();
        for (SnippetEvent event : outcome.events()) {
            LiveDefinition old = registry.of(event.snippet());
            if (old != null && !event.status().isActive()) {
                replaced.put(old.key, old);
                registry.remove(old);
            }
        }
        List<LiveDefinition> declared = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        for (SnippetEvent event : outcome.events()) {
            if (event.causeSnippet() != null) {
                continue;
            }
            if (!event.status().isActive()) {
                problems.addAll(problemsOf(event.snippet(), text));
            } else if (event.snippet() instanceof DeclarationSnippet snippet) {
                declared.add(new LiveDefinition(part, text, snippet, origin));
            } else if (part.kind() == Part.Kind.IMPORT) {
                addImport(part, origin, event.snippet());
            } else {
                problems.add(new Problem(part.span(), "This is not a declaration.", ""));
            }
        }
        declared.forEach(registry::add);
        update(outcome, declared, replaced);
        return new Entered(declared, problems);
    }

    /** Keeps an existing type in place of its unchanged declaration in a later cell run. */
    void keep(LiveDefinition type, Part part, JavaText text, CellRunId origin) {
        registry.setOrigin(type, origin);
        type.part = part;
        type.text = text;
        type.orphanReason = "";
        compiled.add(type);
        changes.declared.add(type.id);
        workerClient.classes().mapSource(type.wrapper(), part.location());
        changes.changed.add(type.id);
    }

    void drop(LiveDefinition declared) {
        registry.remove(declared);
        if (declared.kind() == Part.Kind.TYPE) {
            workerClient.classes().dropType(declared.name());
        }
        update(snippets.drop(declared.snippet), List.of(), Map.of(declared.key, declared));
    }

    void drop(DefinitionRegistry.Import dropped) {
        registry.imports.remove(dropped.text());
        if (dropped.snippet() != null) {
            noteImport(dropped);
            update(snippets.drop(dropped.snippet()), List.of(), Map.of());
        }
    }

    /** For when classes on the class path have other signatures or constants. */
    void compileAllAgain() {
        update(snippets.compileAllAgain(), List.of(), Map.of());
    }

    void keepOnly(Set<String> wrappers) {
        sentWrappers.retainAll(wrappers);
        snippets.keepOnly(wrappers);
    }

    void noteReset(LiveDefinition variable) {
        variable.value = LiveDefinition.Value.LOST;
        reset.add(variable.id);
    }

    private void addImport(Part part, CellRunId origin, Snippet snippet) {
        registry.imports
                .values()
                .removeIf(old -> old.snippet() != null
                        && !snippets.shell().status(old.snippet()).isActive());
        DefinitionRegistry.Import added = new DefinitionRegistry.Import(Imports.textOf(part), part, origin, snippet);
        registry.imports.put(added.text(), added);
        noteImport(added);
    }

    private void noteImport(DefinitionRegistry.Import changed) {
        registry.journal.add(new JournalEntry.Imports(List.copyOf(registry.imports.keySet())));
        changes.affectImports();
        if (changed.isOnDemand()) {
            changes.affectEveryName();
        } else {
            changes.relinked.add(changed.name());
        }
    }

    private void update(
            JShellEvaluator.Outcome outcome, List<LiveDefinition> declared, Map<String, LiveDefinition> replaced) {
        for (LiveDefinition fresh : declared) {
            refresh(fresh, outcome.compiled().get(fresh.key), true);
            LiveDefinition old = replaced.get(fresh.key);
            if (old == null || fresh.member == null || !old.wrapper().equals(fresh.wrapper())) {
                changes.relinked.add(fresh.name());
            }
            changes.declared.add(fresh.id);
            changes.changed.add(fresh.id);
        }
        for (LiveDefinition old : replaced.values()) {
            LiveDefinition successor = registry.withKey(old.key);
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
            LiveDefinition dependent = registry.withKey(key);
            if (dependent != null && !declared.contains(dependent)) {
                refreshDependent(dependent, member);
            }
        });
    }

    private void refreshDependent(LiveDefinition dependent, CompiledMember member) {
        String id = dependent.id;
        String wrapper = dependent.wrapper();
        Usage usage = dependent.usage();
        List<Object> problemsBefore = List.of(dependent.lacks, dependent.error);
        refresh(dependent, member, false);
        boolean moved = !wrapper.equals(dependent.wrapper());
        if (moved) {
            changes.relinked.add(dependent.name());
        }
        if (moved && dependent.kind() != Part.Kind.METHOD) {

            changes.touched.add(id);
            if (dependent.value == LiveDefinition.Value.SET) {
                noteReset(dependent);
                clearValue(dependent, wrapper);
            }
        }
        if (!usage.bindsLike(dependent.usage()) || !problemsBefore.equals(List.of(dependent.lacks, dependent.error))) {
            changes.changed.add(id);
        }
    }

    private void refresh(LiveDefinition declared, @Nullable CompiledMember member, boolean isNew) {
        compiled.add(declared);
        PersistentSnippet snippet = declared.snippet;
        declared.lacks = snippets.shell()
                .unresolvedDependencies((DeclarationSnippet) snippet)
                .map(Diagnostics::tidyMissing)
                .toList();
        boolean valid = snippets.shell().status(snippet) == Snippet.Status.VALID;
        declared.error = valid || !declared.lacks.isEmpty()
                ? ""
                : problemsOf(snippet, declared.text).get(0).message();
        declared.compiled(snippets.shell().status(snippet).isDefined() ? member : null);
        registry.setId(declared, declared.member == null ? declared.id : declared.member.id());
        if (declared.member != null
                && (isNew || declared.kind() == Part.Kind.METHOD || !sentWrappers.contains(declared.wrapper()))) {
            sendToWorker(declared, declared.member);
        }
        if (isNew && declared.kind() == Part.Kind.VARIABLE) {
            declared.declaredCode = declared.member == null ? null : declared.code;
            declared.replayedCode = null;
        }
    }

    private void sendToWorker(LiveDefinition declared, CompiledMember member) {
        String wrapper = member.wrapper();
        boolean isFirst = sentWrappers.add(wrapper);
        String name = isFirst ? wrapper : wrapper + "_v" + ++versions;
        Part part = declared.part;
        List<Token> tokens = part.bareTokens();
        int firstLine = part.location().line();
        int lastLine =
                part.source().locate(tokens.get(tokens.size() - 1).end() - 1).line();
        int offset =
                part.source().locate(lastCompiledOf(tokens, wrapper).end() - 1).line() - member.lastLine();
        Linker linker = new Linker(
                part.location(),
                part.source().packageName(),
                line -> Math.max(firstLine, Math.min(lastLine, offset + line)));
        LinkedClasses linked = workerClient
                .classes()
                .screen(
                        linker.link(
                                snippets.classCollector().classesOf(wrapper),
                                wrapper,
                                name,
                                kindOf(declared),
                                declared.name()),
                        part.declaredNames());
        if (declared.kind() == Part.Kind.TYPE) {
            linked = TypeLifter.withOwnNest(linked, declared.name());
            workerClient.classes().declareType(declared.name(), linked);
        }
        // Other classes refer only to a wrapper's first version. They reach a later one through its method binding.
        LinkedClasses version = isFirst ? linked : workerClient.classes().reuseOr(linked);
        List<Request.Binding> bindings = new ArrayList<>();
        if (declared.kind() == Part.Kind.METHOD) {
            String descriptor = snippets.classCollector()
                    .shapeOf(wrapper)
                    .members()
                    .get(member.index())
                    .descriptor();
            bindings.add(new Request.Binding(version.name(), declared.name(), descriptor));
        }
        declared.code = workerClient.classes().noteOrigin(version, part.location());
        workerClient.classes().mapSource(version.name(), part.location());
        if (isFirst) {
            workerClient.classes().definePermanently(version, bindings);
        } else {
            workerClient.classes().defineVersion(version, bindings);
        }
        declared.initializerClass = version.name();
        declared.initializer = member.initializer();
        declared.mutability = member.mutability();
    }

    /** JShell gives a {@code var}'s anonymous class a name, and copies its members without the brace that follows them. */
    private Token lastCompiledOf(List<Token> tokens, String wrapper) {
        // The wrapper is asked, since the classes of an earlier declaration stay under its name.
        byte[] classFile = Objects.requireNonNull(
                snippets.classCollector().classesOf(wrapper).get(wrapper));
        boolean hasNamedClass = new String(classFile, StandardCharsets.ISO_8859_1)
                .contains(wrapper.replace('.', '/') + "$$JShell$anonymous$");
        return tokens.get(
                hasNamedClass ? tokens.stream().map(Token::text).toList().lastIndexOf("}") - 1 : tokens.size() - 1);
    }

    private static UserCode.Kind kindOf(LiveDefinition declared) {
        return switch (declared.kind()) {
            case TYPE -> UserCode.Kind.TYPE;
            case METHOD -> UserCode.Kind.METHOD;
            default -> UserCode.Kind.VARIABLE;
        };
    }

    private void clearValue(LiveDefinition variable, String wrapper) {
        if (variable.kind() == Part.Kind.VARIABLE && !wrapper.isEmpty()) {
            workerClient.send(new Request.ClearVariable(wrapper, variable.name()));
        }
    }

    private List<Problem> problemsOf(Snippet snippet, JavaText text) {
        List<Problem> problems = snippets.shell()
                .diagnostics(snippet)
                .filter(Diag::isError)
                .map(error -> Diagnostics.problem(
                        text, (int) error.getPosition(), error.getCode(), error.getMessage(Locale.ROOT)))
                .toList();
        return problems.isEmpty() ? List.of(new Problem(text.spanAt(0), "This does not compile.", "")) : problems;
    }
}
