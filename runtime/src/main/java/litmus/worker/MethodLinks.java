package litmus.worker;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.CallSite;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import java.util.HashMap;
import java.util.Map;

/**
 * Calls of top-level methods go through one call site each. So a method can be declared anew without replacing the
 * classes that call it, which would cost the user their instances.
 */
public final class MethodLinks {
    private static final Map<String, Request.Binding> NEWEST = new HashMap<>();
    private static final Map<String, MutableCallSite> SITES = new HashMap<>();

    private MethodLinks() {}

    /** The bootstrap method of those calls. */
    public static synchronized CallSite link(MethodHandles.Lookup caller, String name, MethodType type) {
        String key = name + type.toMethodDescriptorString();
        MutableCallSite site = SITES.get(key);
        if (site == null) {
            site = new MutableCallSite(find(
                    requireNonNull(NEWEST.get(key), key),
                    type,
                    caller.lookupClass().getClassLoader()));
            SITES.put(key, site);
        }
        return site;
    }

    static synchronized void bind(Request.Binding binding, ClassLoader loader) {
        String key = binding.name() + binding.descriptor();
        NEWEST.put(key, binding);
        MutableCallSite site = SITES.get(key);
        if (site != null) {
            site.setTarget(find(binding, site.type(), loader));
            MutableCallSite.syncAll(new MutableCallSite[] {site});
        }
    }

    private static MethodHandle find(Request.Binding binding, MethodType type, ClassLoader loader) {
        try {
            Class<?> owner = loader.loadClass(binding.owner());
            return MethodHandles.privateLookupIn(owner, MethodHandles.lookup())
                    .findStatic(owner, binding.name(), type)
                    .asFixedArity();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
