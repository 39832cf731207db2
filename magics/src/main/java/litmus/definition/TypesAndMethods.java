package litmus.definition;

import static java.util.Objects.requireNonNull;
import static litmus.definition.Definitions.javaOf;
import static litmus.definition.Definitions.require;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import litmus.compile.Diagnostics;
import litmus.compile.Symbols;
import litmus.source.Hierarchy;
import litmus.source.JavaText;
import litmus.source.Part;
import litmus.source.Problem;

/** Declares the types and methods that stand together in a cell, and may refer to each other. */
final class TypesAndMethods {
    private final Registry registry;
    private final Snippets snippets;
    private final Ledger ledger;
    private final Trial trial;

    TypesAndMethods(Registry registry, Snippets snippets, Ledger ledger, Trial trial) {
        this.registry = registry;
        this.snippets = snippets;
        this.ledger = ledger;
        this.trial = trial;
    }

    void declare(List<Part> parts, List<Part> cell, Origin origin) {
        Map<Part, JavaText> waiting = new LinkedHashMap<>();
        Hierarchy.supertypesFirst(parts).forEach(part -> waiting.put(part, javaOf(part, cell)));
        boolean redefines = parts.stream().anyMatch(part -> isDefined(part.name()));
        if (redefines) {
            require(trial.ofCode(parts, cell));
            keepUnchangedTypes(waiting, origin);
        }
        List<Declared> incomplete = enter(waiting, origin).stream()
                .filter(each -> !each.lacks.isEmpty() || !each.error.isEmpty())
                .toList();
        if (!redefines && !incomplete.isEmpty()) {
            refuseHopeless(incomplete, cell);
        }
    }

    /** Running a class's cell again must not cost the user its instances. Static fields do start afresh. */
    private void keepUnchangedTypes(Map<Part, JavaText> waiting, Origin origin) {
        Map<Part, Declared> unchanged = new LinkedHashMap<>();
        for (Map.Entry<Part, JavaText> entry : waiting.entrySet()) {
            Part part = entry.getKey();
            if (part.kind() == Part.Kind.TYPE) {
                Declared old = registry.withKey(Symbols.type(part.name()));
                if (old == null || !old.canStandFor(part, entry.getValue())) {
                    return;
                }
                unchanged.put(part, old);
            }
        }
        unchanged.forEach((part, old) -> ledger.keep(old, part, requireNonNull(waiting.remove(part)), origin));
    }

    private List<Declared> enter(Map<Part, JavaText> waiting, Origin origin) {
        snippets.expect(waiting.keySet().stream()
                .filter(part -> part.kind() == Part.Kind.TYPE)
                .map(Part::name)
                .collect(Collectors.toSet()));
        List<Declared> declared = new ArrayList<>();
        List<Problem> problems = new ArrayList<>();
        // JShell takes one at a time, and may reject one that is right once those after it are there.
        for (int before = -1; !waiting.isEmpty() && waiting.size() != before; ) {
            before = waiting.size();
            problems.clear();
            waiting.entrySet().removeIf(entry -> {
                Ledger.Entered entered = ledger.enter(entry.getKey(), entry.getValue(), origin);
                declared.addAll(entered.declared());
                problems.addAll(entered.problems());
                return entered.problems().isEmpty();
            });
        }
        declared.forEach(this::replaceOverloadsOfItsCell);
        declared.forEach(this::replaceOtherSpelling);
        require(problems);
        return declared;
    }

    private void refuseHopeless(List<Declared> incomplete, List<Part> cell) {
        // JShell would wait for ever for a misspelt method of String. The session's own code may yet change.
        List<Problem> hopeless = trial
                .ofCode(incomplete.stream().map(each -> each.part).toList(), cell)
                .stream()
                .filter(problem ->
                        Diagnostics.unfitCallee(problem).filter(this::isDefined).isEmpty())
                .toList();
        if (!hopeless.isEmpty()) {
            incomplete.stream()
                    .filter(each -> hopeless.stream().anyMatch(problem -> isIn(problem, each.part)))
                    .forEach(ledger::drop);
            throw Problem.failure(hopeless);
        }
    }

    private boolean isDefined(String name) {
        return !registry.named(name).isEmpty();
    }

    private void replaceOverloadsOfItsCell(Declared method) {
        for (Declared old : method.kind() == Part.Kind.METHOD ? registry.named(method.name()) : List.<Declared>of()) {
            if (old.kind() == Part.Kind.METHOD
                    && old.origin.serial() < method.origin.serial()
                    && old.origin.isSameCell(method.origin)) {
                ledger.drop(old);
            }
        }
    }

    /** Where {@code f(String)} follows a recursive {@code f(java.lang.String)}, a newer JShell keeps both and breaks both. */
    private void replaceOtherSpelling(Declared method) {
        for (Declared old : registry.named(method.name())) {
            if (old.origin.serial() < method.origin.serial() && old.error.matches("method .* is already defined")) {
                ledger.drop(old);
            }
        }
    }

    private static boolean isIn(Problem problem, Part part) {
        return problem.offset() >= part.first().start()
                && problem.offset() < part.last().end();
    }
}
