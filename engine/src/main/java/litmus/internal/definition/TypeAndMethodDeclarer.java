package litmus.internal.definition;

import static java.util.Objects.requireNonNull;
import static litmus.internal.definition.Definitions.javaOf;
import static litmus.internal.definition.Definitions.requireNoProblems;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.internal.compile.Diagnostics;
import litmus.internal.compile.Symbols;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Problem;
import litmus.internal.source.SupertypeOrder;

/** Declares the types and methods that stand together in a cell, and may refer to each other. */
final class TypeAndMethodDeclarer {
    private final DefinitionRegistry registry;
    private final JShellEvaluator snippets;
    private final SnippetSynchronizer synchronizer;
    private final DryRunCompiler dryRun;

    TypeAndMethodDeclarer(
            DefinitionRegistry registry,
            JShellEvaluator snippets,
            SnippetSynchronizer synchronizer,
            DryRunCompiler dryRun) {
        this.registry = registry;
        this.snippets = snippets;
        this.synchronizer = synchronizer;
        this.dryRun = dryRun;
    }

    void declare(List<Part> parts, List<Part> cell, CellRunId origin) {
        Map<Part, JavaText> waiting = new LinkedHashMap<>();
        SupertypeOrder.supertypesFirst(parts).forEach(part -> waiting.put(part, javaOf(part, cell)));
        boolean redefines = parts.stream().anyMatch(part -> isDefined(part.name()));
        if (redefines) {
            requireNoProblems(dryRun.ofCode(parts, cell));
            keepUnchangedTypes(waiting, origin);
        }
        List<LiveDefinition> incomplete = enter(waiting, origin).stream()
                .filter(each -> !each.lacks.isEmpty() || !each.error.isEmpty())
                .toList();
        if (!redefines && !incomplete.isEmpty()) {
            rejectUnresolvable(incomplete, cell);
        }
    }

    /**
     * Keeps types that have not changed, so that running their cell again does not reset the user's variables. A type
     * with static state is always replaced.
     */
    private void keepUnchangedTypes(Map<Part, JavaText> waiting, CellRunId origin) {
        Map<Part, LiveDefinition> unchanged = new LinkedHashMap<>();
        for (Map.Entry<Part, JavaText> entry : waiting.entrySet()) {
            Part part = entry.getKey();
            if (part.kind() == Part.Kind.TYPE) {
                LiveDefinition old = registry.withKey(Symbols.type(part.name()));
                if (old == null || !old.isUnchangedBy(part, entry.getValue())) {
                    return;
                }
                unchanged.put(part, old);
            }
        }
        unchanged.forEach((part, old) -> synchronizer.keep(old, part, requireNonNull(waiting.remove(part)), origin));
    }

    private List<LiveDefinition> enter(Map<Part, JavaText> waiting, CellRunId origin) {
        snippets.expect(waiting.keySet().stream()
                .filter(part -> part.kind() == Part.Kind.TYPE)
                .map(Part::name)
                .collect(Collectors.toSet()));
        List<LiveDefinition> declared = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        // JShell takes one at a time, and may reject one that is right once those after it are there.
        for (int before = -1; !waiting.isEmpty() && waiting.size() != before; ) {
            before = waiting.size();
            problems.clear();
            waiting.entrySet().removeIf(entry -> {
                SnippetSynchronizer.Entered entered = synchronizer.enter(entry.getKey(), entry.getValue(), origin);
                declared.addAll(entered.declared());
                problems.addAll(entered.problems());
                return entered.problems().isEmpty();
            });
        }
        declared.forEach(this::replaceOverloadsOfItsCell);
        declared.forEach(this::replaceOtherSpelling);
        requireNoProblems(problems);
        return declared;
    }

    private void rejectUnresolvable(List<LiveDefinition> incomplete, List<Part> cell) {
        // JShell would wait for ever for a misspelt method of String, so that is an error. A wrong call of the
        // session's own code is not, since that code may yet change.
        List<Problem> unresolvable = dryRun
                .ofCode(incomplete.stream().map(each -> each.part).toList(), cell)
                .stream()
                .filter(problem -> Diagnostics.calleeWithWrongArguments(problem)
                        .filter(this::isDefined)
                        .isEmpty())
                .toList();
        if (!unresolvable.isEmpty()) {
            incomplete.stream()
                    .filter(each -> unresolvable.stream().anyMatch(problem -> isIn(problem, each.part)))
                    .forEach(synchronizer::drop);
            throw Problem.failure(unresolvable);
        }
    }

    private boolean isDefined(String name) {
        return !registry.named(name).isEmpty();
    }

    private void replaceOverloadsOfItsCell(LiveDefinition method) {
        for (LiveDefinition old :
                method.kind() == Part.Kind.METHOD ? registry.named(method.name()) : List.<LiveDefinition>of()) {
            if (old.kind() == Part.Kind.METHOD
                    && old.origin.serial() < method.origin.serial()
                    && old.origin.isSameCell(method.origin)) {
                synchronizer.drop(old);
            }
        }
    }

    /** Where {@code f(String)} follows a recursive {@code f(java.lang.String)}, a newer JShell keeps both and breaks both. */
    private void replaceOtherSpelling(LiveDefinition method) {
        for (LiveDefinition old : registry.named(method.name())) {
            if (old.origin.serial() < method.origin.serial() && old.error.matches("method .* is already defined")) {
                synchronizer.drop(old);
            }
        }
    }

    private static boolean isIn(Problem problem, Part part) {
        return part.span().contains(problem.span());
    }
}
