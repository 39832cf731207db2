package litmus.internal.definition;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.definition.LiveDefinition.Value;
import litmus.internal.heap.HeapSnapshot;
import litmus.internal.session.CellFailure;
import litmus.internal.source.Part;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.result.Location;

/** Tracks the variables of the user's own session: which are set, and which have lost their values. */
public final class Variables {
    private final DefinitionRegistry registry;
    private final DependencyGraph graph;
    private final SnippetSynchronizer synchronizer;

    private final WorkerClient workerClient;
    private int generation;

    /**
     * A variable whose declaration has just run.
     *
     * @param usage what its type and its initializer use
     * @param done the worker's reply; empty if the initializer could not run, as the type is not defined yet
     */
    public record Initialized(
            String name,
            String type,
            Mutability mutability,
            Usage usage,
            Request.EntryPoint initializer,
            Optional<Reply.Done> done) {}

    Variables(
            DefinitionRegistry registry,
            DependencyGraph graph,
            WorkerClient workerClient,
            SnippetSynchronizer synchronizer) {
        this.synchronizer = synchronizer;
        this.registry = registry;
        this.graph = graph;

        this.workerClient = workerClient;
    }

    /** The variable's value as a check would show it; empty if there is no such variable, or its value was lost. */
    public Optional<String> show(String name) {
        LiveDefinition variable = registry.withKey(Symbols.variable(name));
        if (variable == null
                || variable.member == null
                || variable.value == Value.LOST
                || variable.value == Value.UNWRITTEN) {
            return Optional.empty();
        }
        return Optional.ofNullable(workerClient
                .call(id -> new Request.ShowVariable(id, variable.wrapper(), name))
                .value()
                .get("text/plain"));
    }

    /** Takes note of the variables that a statement may have changed, and that it may have stored code in them. */
    public void ran(Part statement, Usage usage, CellRunId origin) {
        ran(usage, origin, statement.location());
        if (!usage.uses().isEmpty()) {
            synchronizer.changes().touched.add(Symbols.ANY_CODE);
        }
    }

    private void ran(Usage usage, CellRunId origin, Location location) {
        List<StateUse> effects = new ArrayList<>(List.of(usage.state()));
        for (String id : graph.paths(usage.uses(), variable -> Set.of()).keySet()) {
            graph.compiled(id).ifPresent(code -> effects.add(code.usage().state()));
        }
        for (StateUse effect : effects) {
            for (String id : effect.writes()) {
                LiveDefinition variable = registry.withId(id);
                if (variable != null) {
                    variable.value = effect.assigns().contains(id) ? Value.SET : variable.value;
                    variable.changedIn = origin.serial();
                    variable.changedAt = location;
                }
            }
        }
    }

    /** A warning if code with this usage is about to read lost values. JShell would silently give their defaults. */
    public Optional<String> lostValuesWarning(Usage usage) {
        List<String> lost = usage.uses().stream()
                .filter(id -> !usage.state().assigns().contains(id))
                .flatMap(id -> Stream.ofNullable(registry.withId(id)))
                .filter(variable -> variable.value == Value.LOST || variable.value == Value.UNWRITTEN)
                .map(Variables::whyNoValue)
                .sorted()
                .toList();
        return lost.isEmpty() ? Optional.empty() : Optional.of(String.join("\n", lost));
    }

    /** Ends the cell where {@link #lostValuesWarning} would only warn. */
    public void requireValues(Usage usage, Location location) {
        lostValuesWarning(usage).ifPresent(why -> {
            throw CellFailure.usage(why, location);
        });
    }

    /** The variables that have a value. */
    public List<Request.HeldVariable> held() {
        return registry.all().stream()
                .filter(each -> each.kind() == Part.Kind.VARIABLE
                        && each.member != null
                        && (each.value == Value.SET || each.value == Value.DEFAULT))
                .map(variable -> new Request.HeldVariable(variable.wrapper(), variable.name()))
                .toList();
    }

    /** These variables and the objects that they lead to. With no names, it has every variable that has a value. */
    public HeapSnapshot snapshot(List<String> names, boolean stringsAreObjects, Location location) {
        Map<String, Request.HeldVariable> held = new LinkedHashMap<>();
        held().forEach(variable -> held.put(variable.name(), variable));
        List<Request.HeldVariable> chosen = new ArrayList<>(names.isEmpty() ? held.values() : List.of());
        for (String name : names) {
            LiveDefinition variable = registry.withKey(Symbols.variable(name));
            if (variable == null) {
                throw CellFailure.usage("There is no variable " + name + ". /vars lists them.", location);
            }
            if (!held.containsKey(name)) {
                throw CellFailure.usage(whyNoValue(variable), location);
            }
            chosen.add(held.get(name));
        }
        int id = workerClient.newId();
        workerClient.send(new Request.TakeSnapshot(id, chosen, stringsAreObjects));
        return ((Reply.SnapshotTaken) workerClient.await(Set.of(id), () -> {})).heap();
    }

    private static String whyNoValue(LiveDefinition variable) {
        return variable.value == Value.UNWRITTEN
                ? variable.name() + " has no value, as its code is not written yet."
                : variable.name() + " has no value until "
                        + variable.part.location().sourceName() + " runs again.";
    }

    /** What to tell the user of a lost worker, with the values that went with it. */
    public String explain(WorkerLost lost) {
        return lost.getMessage() + " " + noteLostValues().orElse("");
    }

    /** If the worker has been replaced since the last call, marks every value as lost and says which. */
    public Optional<String> noteLostValues() {
        if (generation == workerClient.generation()) {
            return Optional.empty();
        }
        generation = workerClient.generation();
        List<String> lost = new ArrayList<>();
        for (LiveDefinition declared : registry.all()) {

            if (declared.value == Value.SET) {
                declared.value = Value.LOST;
                lost.add(declared.name());
            }
        }
        return Optional.of("Classes, methods and imports are back."
                + (lost.isEmpty() ? "" : " These values were lost: " + String.join(", ", lost) + "."));
    }

    /** Runs the initializers of one declaration up to the first that fails, and tells {@code listener} of each. */
    Optional<Reply.CodeFault> initialize(List<LiveDefinition> declared, Consumer<Initialized> listener) {
        for (LiveDefinition variable : declared) {
            variable.value = variable.part.hasOutsideBrackets("=") ? Value.LOST : Value.DEFAULT;
        }
        for (LiveDefinition variable : declared) {
            Request.EntryPoint initializer = new Request.EntryPoint(variable.initializerClass, "do_it$");
            Consumer<Optional<Reply.Done>> tell = done -> listener.accept(new Initialized(
                    variable.name(),
                    variable.typeName(),
                    variable.mutability,
                    variable.initializer.plus(variable.usage()),
                    initializer,
                    done));
            if (variable.member == null) {
                tell.accept(Optional.empty());
                continue;
            }
            workerClient.usedFiles().watchFor(variable.initializer);
            Optional<Reply.CodeFault> fault = workerClient
                    .run(List.of(initializer), done -> tell.accept(Optional.of(done)))
                    .fault();
            ran(variable.initializer, variable.origin, variable.part.location());
            if (fault.filter(Reply.CodeFault::reachedStub).isPresent()) {
                // No error, so that the rest of the handout runs and its tests can say what is left to do.
                variable.value = Value.UNWRITTEN;
            } else if (fault.isPresent()) {
                return fault;
            } else if (variable.value == Value.LOST) {
                variable.value = Value.SET;
            }
        }
        return Optional.empty();
    }
}
