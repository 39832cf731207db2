package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.CallSite;
import java.lang.invoke.ConstantCallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.isolation.StudentCalls;
import litmus.internal.value.Names;

/**
 * Calls of top-level methods go through one call site each. So a method can be declared anew without replacing the
 * classes that call it, which would cost the user their instances.
 */
public final class MethodLinks {

    private final Map<String, Request.Binding> newest = new HashMap<>();
    private final Map<String, MutableCallSite> sites = new HashMap<>();

    private final Set<String> outdated = new HashSet<>();

    private final CompiledCells cells;

    MethodLinks(CompiledCells cells) {
        this.cells = cells;
    }

    /** The bootstrap method of those calls. */
    public static CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        CellLayer own =
                (CellLayer) requireNonNull(CellLayer.of(caller.lookupClass().getClassLoader()));
        CellLayer top = own.whole().top();
        String descriptor = own.names().compiledDescriptor(type);
        // An object of a replaced class goes on calling the methods that take that class.
        CellLayer layer = descriptor.equals(top.names().compiledDescriptor(type)) ? top : own;
        MethodLinks links = own.whole().links();
        if (links.isOfTests(name + descriptor)
                && !links.cells.isOfTests(
                        own.names().compiledName(caller.lookupClass().getName()))) {
            return new ConstantCallSite(refusal(name, type));
        }
        return links.site(name + descriptor, type, layer);
    }

    private synchronized boolean isOfTests(String key) {
        Request.Binding binding = newest.get(key);
        return binding != null && cells.isOfTests(binding.owner());
    }

    private static MethodHandle refusal(String name, MethodType type) {
        try {
            MethodHandle refuse = MethodHandles.lookup()
                    .findStatic(StudentCalls.class, "refuse", MethodType.methodType(void.class, String.class));
            return MethodHandles.foldArguments(MethodHandles.empty(type), refuse.bindTo(name));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    /** The same bindings, for another loader. */
    synchronized MethodLinks copy() {
        MethodLinks copy = new MethodLinks(cells);
        copy.newest.putAll(newest);
        return copy;
    }

    /** Calls that have been made before reach this version after the next {@link #relink}. */
    synchronized void bind(Request.Binding binding) {
        String key = binding.name() + binding.descriptor();
        if (cells.isOfTests(binding.owner()) && !isOfTests(key)) {
            // A student's calls so far must not come to reach the tests' method.
            sites.remove(key);
            outdated.remove(key);
        }
        newest.put(key, binding);
        if (sites.containsKey(key)) {
            outdated.add(key);
        }
    }

    synchronized void relink(CellLayer layer) {
        for (String key : outdated) {
            MutableCallSite site = requireNonNull(sites.get(key));
            site.setTarget(find(requireNonNull(newest.get(key)), site.type(), layer));
            MutableCallSite.syncAll(new MutableCallSite[] {site});
        }
        outdated.clear();
    }

    /** Hands the methods that take or return one of these types over to that type, as only its old objects can call them. */
    synchronized void forget(Set<String> wrappers) {
        for (Map.Entry<String, Request.Binding> method : Map.copyOf(newest).entrySet()) {
            Set<String> types = new HashSet<>(Names.wrappersIn(method.getKey()));
            types.retainAll(wrappers);
            for (CompiledWrapper type : cells.findAll(types)) {
                type.methods.put(method.getKey(), method.getValue());
                type.needed.addAll(cells.findAll(Set.of(method.getValue().owner())));
                newest.remove(method.getKey());
                sites.remove(method.getKey());
            }
        }
    }

    private synchronized CallSite site(String key, MethodType type, CellLayer loader) {
        Request.Binding binding = newest.get(key);
        if (binding != null) {
            return sites.computeIfAbsent(key, unused -> new MutableCallSite(find(binding, type, loader)));
        }
        return cells.findAll(Names.wrappersIn(key)).stream()
                .flatMap(forgotten -> Stream.ofNullable(forgotten.methods.get(key)))
                .findFirst()
                .map(old -> new ConstantCallSite(find(old, type, loader)))
                .orElseThrow(() -> new NoSuchMethodError(key));
    }

    private static MethodHandle find(Request.Binding binding, MethodType type, CellLayer loader) {
        try {
            Class<?> owner = loader.loadCompiled(binding.owner());
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .findStatic(owner, binding.name(), type)
                    .asFixedArity();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
