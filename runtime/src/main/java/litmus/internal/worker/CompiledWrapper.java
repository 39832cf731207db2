package litmus.internal.worker;

import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The class files of one wrapper, and what the worker knows of them. Once the host has forgotten it, only the layers that have
 * used it and the wrappers that name it refer to it. So it lasts as long as any old object or thread could need it.
 */
final class CompiledWrapper {
    final String name;
    /** By their compiled names. */
    final Map<String, byte[]> classes = new ConcurrentHashMap<>();
    /** For one that is forgotten, the wrappers that its code may yet load. */
    final Set<CompiledWrapper> needed = ConcurrentHashMap.newKeySet();
    /** For a type that is forgotten, the methods that take or return it, by name and descriptor. */
    final Map<String, Request.Binding> methods = new ConcurrentHashMap<>();

    volatile Request.@Nullable DeclareType type;
    /** The package that it was written in, or an empty text. */
    volatile String packageName = "";
    /** Null unless it can do without the loader of the other classes. */
    volatile @Nullable Apart apart;
    /** The session's layer that has its classes, unless that is the top one. */
    volatile @Nullable CellLayer layer;

    /**
     * @param owner stands for the one {@link CellLoader} for which this holds. A fresh copy is thrown away whole, and a later loader
     *     may have a project's classes with other modifiers.
     * @param layerOwners as in {@link Request.LoadApart}
     */
    record Apart(Object owner, Map<String, CompiledWrapper> layerOwners) {}

    CompiledWrapper(String name) {
        this.name = name;
    }
}
