package litmus.internal.workerclient;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import litmus.internal.apart.PackageAccess;
import litmus.internal.apart.UnloadableLayers;
import litmus.internal.compile.Compiler;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.TypeLifter;
import litmus.internal.link.UserCode;
import litmus.internal.value.Names;
import litmus.internal.worker.Request;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/** Sends the cells' classes to the worker, and keeps them for a worker that replaces it. */
public final class WorkerClasses {
    private static final int LEAST_GROWTH = 200;
    private static final int MOST_UNEXAMINED = 500;

    private final WorkerClient worker;
    private final ClassPasses passes;
    private final ClassReuseCache reuseCache = new ClassReuseCache();
    private final Map<String, Sent> byWrapper = new HashMap<>();

    private final Map<String, Request.Binding> bindings = new HashMap<>();
    private final Map<String, Request.DeclareType> types = new HashMap<>();
    private final Set<String> typeNamesEverUsed = new HashSet<>();
    private final Map<String, Location> sources = new HashMap<>();
    private Request.SetResources resources = new Request.SetResources(Map.of());
    /** Null when the worker must be asked again. */
    private @Nullable Set<String> misnamedTypes = Set.of();

    /** Null until there is a compiler. */
    private @Nullable UnloadableLayers apart;

    private Optional<Request> reflectionPatch = Optional.empty();
    private int countAfterPruning;
    /** A wrapper that is used again counts too, as JShell has kept a record of the edit. */
    private int sentSincePruning;
    /** Those sent since {@link #areSelfContained} last looked. Even a forgotten class may have left objects behind. */
    private final List<byte[]> unexamined = new ArrayList<>();

    private boolean wereSelfContained = true;

    /** @param isLasting false for statements and tests, which a twin needs, and a new worker does not */
    private record Sent(Map<String, byte[]> classes, boolean isLasting, boolean isApart) {}

    WorkerClasses(WorkerClient worker, ClassPasses passes) {
        this.worker = worker;
        this.passes = passes;
    }

    /** From now on, wrappers are loaded so that they can be unloaded, as far as their code allows. */
    public void loadApart(Compiler compiler) {
        apart = new UnloadableLayers(compiler, new UnloadableLayers.Worker() {
            @Override
            public boolean has(String wrapper) {
                return byWrapper.containsKey(wrapper);
            }

            @Override
            public void loadApart(Request.LoadApart request) {
                worker.send(request);
            }

            @Override
            public void define(LinkedClasses helper) {
                worker.send(new Request.Define(helper.classes(), List.of()));
                byWrapper.put(helper.name(), new Sent(helper.classes(), true, false));
            }
        });
    }

    /** The classes of a declaration of these names, as they may be sent. Statements and tests declare no name. */
    public LinkedClasses screen(LinkedClasses linked, Collection<String> names) {
        return worker.isolation().map(graded -> graded.screen(linked, names)).orElse(linked);
    }

    /** Offers classes to the passes. Call it before they are defined. */
    public UserCode noteOrigin(LinkedClasses linked, Location source) {
        worker.start();
        UserCode code = linked.origin().at(source).finishedBy(place(linked));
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
        mapSource(chosen.name(), unit.source());
        send(chosen, false, isApart(chosen), List.of());
        return chosen.name();
    }

    /** Defines a wrapper that others may refer to, in this worker and in any that replaces it. */
    public void definePermanently(LinkedClasses linked, List<Request.Binding> methods) {
        send(linked, true, false, methods);
    }

    /** As {@link #definePermanently}, for a later version of a wrapper, to which no other refers. */
    public void defineVersion(LinkedClasses version, List<Request.Binding> methods) {
        send(version, true, isApart(version), methods);
    }

    /** Gives a type its name, in this worker and in any that replaces it. */
    public void declareType(String name, LinkedClasses linked) {
        Request.DeclareType type = new Request.DeclareType(
                name,
                linked.name(),
                linked.source().sourceName(),
                place(linked).apply(TypeLifter.asTopLevel(linked, name)));
        worker.send(type);
        types.put(type.name(), type);
        if (!typeNamesEverUsed.add(type.name())) {
            doubtNames();
            worker.seenNames().typeDeclaredAgain();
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

    /** The types that were loaded apart, and that some code can therefore use only in a fresh copy. */
    public Stream<String> typesOutOfReach() {
        return types.values().stream()
                .filter(type -> apart != null && apart.isOutOfReach(type.wrapper()))
                .map(Request.DeclareType::name);
    }

    /** Whether all the code that the session has ever had is {@link SelfContained}, and it is not a student's. */
    public boolean areSelfContained() {
        wereSelfContained = wereSelfContained && unexamined.stream().allMatch(SelfContained::allows);
        unexamined.clear();
        return wereSelfContained && worker.isolation().isEmpty();
    }

    /** Whether enough wrappers have come since {@link #keepOnly} to pay for a search of them all. */
    public boolean areDueForPruning() {
        return sentSincePruning > countAfterPruning / 4 + LEAST_GROWTH;
    }

    /**
     * Forgets, here and in the worker, every wrapper that these do not lead to.
     *
     * @return those that they do lead to
     */
    public Set<String> keepOnly(Set<String> roots) {
        Set<String> kept = new HashSet<>();
        Deque<String> open = new ArrayDeque<>(roots);
        open.addAll(reuseCache.wrappers());
        types.values().forEach(type -> open.add(type.wrapper()));
        // An old lambda may call a method that has been dropped, so a method goes only with a type in its descriptor.
        Map<String, Request.Binding> uncallable = new HashMap<>(bindings);
        do {
            while (!open.isEmpty()) {
                String wrapper = open.pop();
                if (kept.add(wrapper) && byWrapper.containsKey(wrapper)) {
                    open.addAll(
                            Names.wrappersIn(byWrapper.get(wrapper).classes().values()));
                }
            }
        } while (uncallable
                .values()
                .removeIf(
                        method -> kept.containsAll(Names.wrappersIn(method.descriptor())) && open.add(method.owner())));
        if (apart != null) {
            kept.addAll(apart.helpersFor(kept));
        }
        List<String> gone = byWrapper.keySet().stream()
                .filter(wrapper -> !kept.contains(wrapper))
                .toList();
        bindings.keySet().removeAll(uncallable.keySet());
        gone.forEach(this::forget);
        countAfterPruning = byWrapper.size();
        sentSincePruning = 0;
        worker.sendIfRunning(new Request.ForgetClasses(gone));
        return kept;
    }

    /** Call this after {@link #keepOnly}. If the worker cannot unload so many wrappers, later ones are loaded so that it can. */
    public void tolerateStuck(int most) {
        if (apart != null && worker.unloadsClasses()) {
            apart.noteStuck(worker.askForLines(Request.ListStuckWrappers::new), most);
        }
    }

    void doubtNames() {
        misnamedTypes = null;
    }

    void workerLost() {
        misnamedTypes = Set.of();
    }

    void forgetPassing() {
        Map.copyOf(byWrapper).forEach((wrapper, sent) -> {
            if (!sent.isLasting()) {
                forget(wrapper);
            }
        });
    }

    void sendAllTo(WorkerHandle fresh) {
        types.values().forEach(fresh::send);
        if (!resources.byPath().isEmpty()) {
            fresh.send(resources);
        }
        Map<String, byte[]> classes = new HashMap<>();
        reflectionPatch.ifPresent(fresh::send);
        byWrapper.forEach((wrapper, sent) -> {
            classes.putAll(sent.classes());
            if (sent.isApart()) {
                fresh.send(new Request.LoadApart(wrapper, Map.of()));
            }
        });
        fresh.send(new Request.Define(classes, List.copyOf(bindings.values())));
        fresh.send(new Request.MapSources(Map.copyOf(sources)));
    }

    private boolean isApart(LinkedClasses linked) {
        Sent earlier = byWrapper.get(linked.name());
        return earlier != null
                ? earlier.isApart()
                : worker.unloadsClasses() && apart != null && apart.needsNoLinks(linked);
    }

    private UnaryOperator<byte[]> place(LinkedClasses linked) {
        return apart == null ? UnaryOperator.identity() : apart.place(linked);
    }

    private void send(LinkedClasses linked, boolean isLasting, boolean isApart, List<Request.Binding> methods) {
        // A project's own code may reflect on a cell's classes too.
        if (worker.unloadsClasses()
                && reflectionPatch.isEmpty()
                && ((apart != null && apart.isCrowded())
                        || PackageAccess.mayBeCheckedByReflection(
                                linked.classes().values()))) {
            reflectionPatch = Optional.of(new Request.PatchJdk(PackageAccess.patchForReflection()));
            worker.send(reflectionPatch.get());
        }
        if (isApart && !byWrapper.containsKey(linked.name())) {
            worker.send(new Request.LoadApart(linked.name(), Map.of()));
        }
        Sent sent = new Sent(linked.rewrittenBy(place(linked)), isLasting, isApart);
        worker.send(new Request.Define(sent.classes(), methods));
        byWrapper.put(linked.name(), sent);
        sentSincePruning++;
        unexamined.addAll(linked.classes().values());
        if (unexamined.size() > MOST_UNEXAMINED) {
            areSelfContained();
        }
        methods.forEach(method -> bindings.put(method.name() + method.descriptor(), method));
    }

    private void forget(String wrapper) {
        byWrapper.remove(wrapper);
        sources.remove(wrapper);
        passes.remove(wrapper);
        if (apart != null) {
            apart.forget(wrapper);
        }
    }
}
