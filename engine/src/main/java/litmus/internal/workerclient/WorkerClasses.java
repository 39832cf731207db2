package litmus.internal.workerclient;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.UserCode;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Sends the cells' classes to the worker, and keeps them for a worker that replaces it. */
public final class WorkerClasses {
    private final WorkerClient worker;
    private final ClassPasses passes;
    private final ClassReuseCache reuseCache = new ClassReuseCache();
    private final Map<String, Map<String, byte[]>> lasting = new HashMap<>();
    /** Those of statements and tests, which a twin needs, and a new worker does not. */
    private final Map<String, LinkedClasses> passing = new HashMap<>();

    private final Map<String, Request.Binding> bindings = new HashMap<>();
    private final Map<String, Request.DeclareType> types = new HashMap<>();
    private final Set<String> typeNamesEverUsed = new HashSet<>();
    private final Map<String, Location> sources = new HashMap<>();
    private Request.SetResources resources = new Request.SetResources(Map.of());
    /** Null when the worker must be asked again. */
    private @Nullable Set<String> misnamedTypes = Set.of();

    WorkerClasses(WorkerClient worker, ClassPasses passes) {
        this.worker = worker;
        this.passes = passes;
    }

    /** The classes of a declaration of these names, as they may be sent. Statements and tests declare no name. */
    public LinkedClasses screen(LinkedClasses linked, Collection<String> names) {
        return worker.isolation().map(graded -> graded.screen(linked, names)).orElse(linked);
    }

    /** Offers classes to the passes. Call it before they are defined. */
    public UserCode noteOrigin(LinkedClasses linked, Location source) {
        UserCode code = linked.origin().at(source);
        worker.start();
        passes.add(code);
        return code;
    }

    public ClassReuseCache reuseCache() {
        return reuseCache;
    }

    /** Gives the classes of the cell's last run if they are the same. Use it only for classes that no other refers to. */
    public LinkedClasses reuseOr(LinkedClasses fresh) {
        return reuseCache.earlierOr(fresh);
    }

    /** Defines a unit's classes in this worker, and returns the name that it has there. */
    public String define(LinkedClasses unit) {
        LinkedClasses chosen = reuseOr(screen(unit, List.of()));
        noteOrigin(chosen, unit.source());
        worker.send(new Request.MapSources(Map.of(chosen.name(), unit.source())));
        worker.send(new Request.Define(chosen.classes(), List.of()));
        passing.put(chosen.name(), chosen);
        return chosen.name();
    }

    /** Defines classes in this worker and in any that replaces it, until other classes take their {@code slot}. */
    public void definePermanently(String slot, Map<String, byte[]> classes, List<Request.Binding> methods) {
        worker.send(new Request.Define(classes, methods));
        lasting.put(slot, classes);
        methods.forEach(method -> bindings.put(method.name() + method.descriptor(), method));
    }

    /** Gives a type its name, in this worker and in any that replaces it. */
    public void declareType(Request.DeclareType type) {
        worker.send(type);
        types.put(type.name(), type);
        if (!typeNamesEverUsed.add(type.name())) {
            doubtNames();
        }
    }

    public void dropType(String name) {
        worker.send(new Request.DropType(name));
        types.remove(name);
    }

    /** Has traces name this cell or file for the classes of a wrapper, in this worker and in any that replaces it. */
    public void mapSource(String wrapper, Location source) {
        worker.send(new Request.MapSources(Map.of(wrapper, source)));
        sources.put(wrapper, source);
    }

    /** Replaces the files that annotation processors have written, in this worker and in any that replaces it. */
    public void setResources(Map<String, byte[]> byPath) {
        resources = new Request.SetResources(byPath);
        worker.send(resources);
    }

    /** The types whose names, in the user's session, lead to another class than they would in a fresh run. */
    public Set<String> misnamedTypes() {
        if (misnamedTypes == null) {
            misnamedTypes = Set.copyOf(worker.askForLines(Request.ListMisnamedTypes::new));
        }
        return misnamedTypes;
    }

    void doubtNames() {
        misnamedTypes = null;
    }

    void workerLost() {
        misnamedTypes = Set.of();
    }

    void forgetPassing() {
        passing.clear();
    }

    void sendAllTo(WorkerHandle fresh) {
        types.values().forEach(fresh::send);
        if (!resources.byPath().isEmpty()) {
            fresh.send(resources);
        }
        Map<String, byte[]> classes = new HashMap<>();
        Map<String, Location> places = new HashMap<>(sources);
        lasting.values().forEach(classes::putAll);
        passing.forEach((name, unit) -> {
            classes.putAll(unit.classes());
            places.put(name, unit.source());
        });
        fresh.send(new Request.Define(classes, List.copyOf(bindings.values())));
        fresh.send(new Request.MapSources(places));
    }
}
