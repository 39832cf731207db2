package litmus.internal.worker;

import java.lang.instrument.ClassDefinition;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Class files that a loader takes in place of the usual ones, such as those with probes or with a mutant's fault. */
final class Substitutes {
    private final Map<String, byte[]> byName = new ConcurrentHashMap<>();
    private final Map<String, byte[]> asTopLevel = new ConcurrentHashMap<>();

    Substitutes(Optional<Request.Classes> classes) {
        classes.ifPresent(this::add);
    }

    void replace(String name, Request.Classes classes) {
        // Only a project's class comes again under the same name, and it comes alone.
        byName.remove(name);
        add(classes);
    }

    void remove(Set<String> wrappers) {
        byName.keySet().removeIf(name -> wrappers.contains(CompiledCells.wrapperOf(name)));
        wrappers.forEach(asTopLevel::remove);
    }

    byte @Nullable [] classFile(String name, byte @Nullable [] usual) {
        return usual == null ? null : byName.getOrDefault(name, usual);
    }

    byte[] classFile(String name, Request.ProjectClass usual) {
        return byName.getOrDefault(name, usual.bytes());
    }

    byte[] asTopLevel(Request.DeclareType usual) {
        return asTopLevel.getOrDefault(usual.wrapper(), usual.asTopLevel());
    }

    /** Takes these in place of all that it has, also for the classes that its loaders have defined. */
    void swapFor(Optional<Request.Classes> classes) {
        Set<String> changed = new HashSet<>(byName.keySet());
        byName.clear();
        asTopLevel.clear();
        classes.ifPresent(this::add);
        changed.addAll(byName.keySet());
        List<ClassDefinition> swaps = new ArrayList<>();
        for (Class<?> type : Agent.loadedClasses()) {
            if (CellLayer.of(type.getClassLoader()) instanceof CellLayer layer
                    && equals(layer.whole().substitutes())
                    && !type.isHidden()
                    && !type.isArray()) {
                layer.classFileAmong(changed, type).ifPresent(bytes -> swaps.add(new ClassDefinition(type, bytes)));
            }
        }
        if (!swaps.isEmpty() && !Agent.trySwapping(swaps)) {
            // The JVM refuses an old class that names a dropped one, or whose shape has changed. Neither can run again.
            swaps.forEach(swap -> Agent.trySwapping(List.of(swap)));
        }
    }

    private void add(Request.Classes classes) {
        byName.putAll(classes.byName());
        asTopLevel.putAll(classes.asTopLevel());
    }
}
