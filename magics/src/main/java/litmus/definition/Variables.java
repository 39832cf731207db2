package litmus.definition;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.compile.Symbols;
import litmus.compile.Usage;
import litmus.definition.Declared.Computation;
import litmus.definition.Declared.Value;
import litmus.journal.Fact;
import litmus.journal.Passage;
import litmus.remote.Remote;
import litmus.result.Location;
import litmus.run.NotWrittenYet;
import litmus.worker.Reply;
import litmus.worker.Request;

/** The state of the variables' values: whether each is set, and what it was computed with. */
public final class Variables {
    private final Registry registry;
    private final Graph graph;
    private final Ledger ledger;
    private final Remote remote;
    private int generation;

    Variables(Registry registry, Graph graph, Ledger ledger, Remote remote) {
        this.registry = registry;
        this.graph = graph;
        this.ledger = ledger;
        this.remote = remote;
    }

    /** As a check would show it; empty if there is no such variable, or its value was lost. */
    public Optional<String> show(String name) {
        Declared variable = registry.withKey(Symbols.variable(name));
        if (variable == null
                || variable.member == null
                || variable.value == Value.LOST
                || variable.value == Value.UNWRITTEN) {
            return Optional.empty();
        }
        return Optional.ofNullable(remote.call(id -> new Request.ShowVariable(id, variable.wrapper(), name))
                .value()
                .get("text/plain"));
    }

    /**
     * Takes note of what a statement may have changed.
     *
     * @param overwrites whether the statement is an assignment, so that nothing of the old value is left
     */
    public void ran(Usage usage, boolean overwrites, Origin origin, Location location) {
        Set<String> writes = new HashSet<>(usage.writes());
        Set<String> assigns = new HashSet<>(usage.assigns());
        for (String id : usage.calls() ? graph.paths(usage.uses(), Set.of()).keySet() : Set.<String>of()) {
            Declared code = registry.withId(id);
            if (code != null) {
                code.usage().writes().stream().filter(Symbols::isVariable).forEach(writes::add);
                assigns.addAll(code.usage().assigns());
            }
        }
        if (writes.isEmpty()) {
            return;
        }
        Set<String> inputs = new HashSet<>(usage.uses());
        inputs.removeAll(overwrites ? usage.assigns() : Set.of());
        Map<String, Computation> computation =
                graph.computation(new Usage(inputs, Set.of(), Set.of(), 0, usage.calls()), location);
        for (String id : writes) {
            Declared target = registry.withId(id);
            if (target == null || target.member == null || !(Symbols.isVariable(id) || target.member.hasState())) {
                continue;
            }
            if (overwrites && usage.assigns().contains(id)) {
                target.computedWith.clear();
            }
            computation.forEach(target.computedWith::putIfAbsent);
            target.value = Symbols.isVariable(id) && assigns.contains(id) ? Value.SET : target.value;
            target.changedIn = origin.serial();
            target.changedAt = location;
            ledger.changes().touched.add(id);
        }
    }

    /** A remark on the lost values that code with this usage is about to read, which JShell would pass over. */
    public Optional<String> warnOfLost(Usage usage) {
        List<String> lost = usage.uses().stream()
                .filter(id -> !usage.assigns().contains(id))
                .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                .filter(variable -> variable.value == Value.LOST || variable.value == Value.UNWRITTEN)
                .map(variable -> variable.value == Value.UNWRITTEN
                        ? variable.name() + " has no value, as its code is not written yet."
                        : variable.name() + " has no value until "
                                + variable.part.location().sourceName() + " runs again.")
                .sorted()
                .toList();
        return lost.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lost));
    }

    /** If the worker has been replaced since the last call, marks every value as lost and says which. */
    public Optional<String> noteLoss() {
        if (generation == remote.generation()) {
            return Optional.empty();
        }
        generation = remote.generation();
        List<String> lost = new ArrayList<>();
        for (Declared declared : registry.all()) {
            declared.computedWith.clear();
            if (declared.value == Value.SET) {
                declared.value = Value.LOST;
                lost.add(declared.name());
            }
        }
        return Optional.of("Classes, methods and imports are back."
                + (lost.isEmpty() ? "" : " These values were lost: " + String.join(", ", lost) + "."));
    }

    Optional<Reply.Fault> initialize(List<Declared> declared) {
        for (Declared variable : declared) {
            variable.value = variable.part.hasOutsideBrackets("=") ? Value.LOST : Value.DEFAULT;
        }
        for (Declared variable : declared) {
            if (variable.member == null) {
                continue;
            }
            Request.Entry initializer = new Request.Entry(variable.initializerClass, "do_it$");
            Optional<Reply.Fault> fault =
                    remote.call(id -> new Request.Run(id, List.of(initializer))).fault();
            registry.journal.add(new Fact.Ran(
                    Passage.of(variable.part),
                    variable.name(),
                    variable.initializer.uses(),
                    variable.initializer.writes(),
                    fault.isPresent()));
            ran(variable.initializer, false, variable.origin, variable.part.location());
            if (fault.filter(found -> found.failure().type().equals(NotWrittenYet.class.getName()))
                    .isPresent()) {
                // No error, so that the rest of the handout runs and its tests can say what is left to do.
                variable.value = Value.UNWRITTEN;
                continue;
            }
            if (fault.isPresent()) {
                return fault;
            }
            variable.value = variable.value == Value.LOST ? Value.SET : variable.value;
            Map<String, Computation> computation = graph.computation(variable.initializer, variable.part.location());
            if (!variable.initializer.uses().contains(variable.id)) {
                variable.computedWith.clear();
            }
            variable.computedWith.putAll(computation);
        }
        return Optional.empty();
    }
}
