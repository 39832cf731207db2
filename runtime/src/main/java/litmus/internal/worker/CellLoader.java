package litmus.internal.worker;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import litmus.internal.result.SourceMap;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/**
 * Loads the session's classes. A class loader takes each name once, so a type that is declared again after use gets a new
 * {@link CellLayer}, where that hides nothing from later code. Otherwise it gets another name.
 */
final class CellLoader {
    private static final Pattern WRAPPER = Pattern.compile("REPL\\.\\$JShell\\$\\w+");

    /** A loader costs more than a class, but one class that is still in use keeps all those of its loader. */
    private static final int WRAPPERS_PER_SIDE_LAYER = 16;

    private final CompiledCells cells;
    private final LibraryLoader libraries;
    private final MethodLinks links;
    private final Substitutes substitutes;
    /** By their compiled names. */
    private final Map<String, Class<?>> loadedWrappers = new ConcurrentHashMap<>();

    private final Map<String, Boolean> withLibraries = new ConcurrentHashMap<>();

    /** A wrapper holds this in place of the loader, which it must not keep alive. */
    private final Object identity = new Object();

    private volatile CellLayer top;
    private @Nullable CellLayer side;
    private boolean wantsLayer;
    /** The wrapper that last kept a layer from being added. */
    private Optional<String> obstacle = Optional.empty();

    CellLoader(CompiledCells cells, LibraryLoader libraries) {
        this(cells, libraries, new MethodLinks(cells), new Substitutes(Optional.empty()));
    }

    private CellLoader(CompiledCells cells, LibraryLoader libraries, MethodLinks links, Substitutes substitutes) {
        this.substitutes = substitutes;
        this.cells = cells;
        this.libraries = libraries;
        this.links = links;
        this.top = new CellLayer(
                this,
                libraries,
                new LoadedNames(
                        cells,
                        substitutes,
                        this::apartOf,
                        name -> cells.project().find(name) != null
                                || (name.contains(".") && libraries.hasClass(name))));
    }

    /** A loader of the same classes, in which every variable and static field starts afresh, and every name is free. */
    CellLoader copy(boolean reloadsLibraries, Substitutes own) throws IOException {
        boolean canShare = !reloadsLibraries
                && libraries.pinnedCellClasses().isEmpty()
                && cells.packages().stream().noneMatch(this::isOfLibraries);
        return new CellLoader(cells, canShare ? libraries : libraries.copy(), links.copy(), own);
    }

    /** A copy that takes this one's place as the loader of the user's session. */
    CellLoader successor() throws IOException {
        return copy(false, substitutes);
    }

    CompiledCells cells() {
        return cells;
    }

    LibraryLoader libraries() {
        return libraries;
    }

    Substitutes substitutes() {
        return substitutes;
    }

    MethodLinks links() {
        return links;
    }

    /** The layer in which each name means its newest type. */
    CellLayer top() {
        return top;
    }

    void loadApart(Request.LoadApart request) {
        Map<String, CompiledWrapper> layerOwners = new HashMap<>();
        request.layerOwners().forEach((name, layerOwner) -> layerOwners.put(name, cells.addWrapper(layerOwner)));
        cells.addWrapper(request.wrapper()).apart = new CompiledWrapper.Apart(identity, layerOwners);
    }

    private CompiledWrapper.@Nullable Apart apartOf(CompiledWrapper wrapper) {
        CompiledWrapper.Apart apart = wrapper.apart;
        return apart != null && apart.owner().equals(identity) ? apart : null;
    }

    /** The layer that is to define a class of a wrapper, when code of {@code asking} needs it. Null for the libraries' loader. */
    @Nullable
    CellLayer layerFor(CompiledWrapper wrapper, String compiledName, CellLayer asking) {
        CompiledWrapper.Apart apart = apartOf(wrapper);
        CompiledWrapper layerOwner = apart == null ? null : apart.layerOwners().get(compiledName);
        if (apart != null && apart.layerOwners().isEmpty()) {
            if (ownLayerOf(wrapper) == null && wrapper.classes.size() > 1) {
                // A nested class may be loaded only after a later layer has been added.
                asking.names().mentionAllIn(wrapper);
            }
            return putInSideLayer(wrapper, asking.base());
        } else if (layerOwner != null && apartOf(layerOwner) != null) {
            return putInOwnLayer(layerOwner, asking.base());
        } else if (apart == null && asking.hasTaken(wrapper)) {
            return asking;
        }
        return belongsWithLibraries(compiledName)
                ? null
                : Objects.requireNonNullElse(ownLayerOf(wrapper), asking.base());
    }

    private @Nullable CellLayer ownLayerOf(CompiledWrapper wrapper) {
        CellLayer layer = wrapper.layer;
        return layer != null && equals(layer.whole()) ? layer : null;
    }

    private synchronized CellLayer putInSideLayer(CompiledWrapper wrapper, CellLayer base) {
        CellLayer known = ownLayerOf(wrapper);
        if (known != null) {
            return known;
        }
        if (side == null || !side.base().equals(base) || side.wrapperCount() >= WRAPPERS_PER_SIDE_LAYER) {
            side = base.newSideLayer();
        }
        side.take(wrapper);
        wrapper.layer = side;
        return side;
    }

    /** Other code refers to this wrapper. If such wrappers shared layers, each layer could keep the one before it alive. */
    private synchronized CellLayer putInOwnLayer(CompiledWrapper wrapper, CellLayer base) {
        CellLayer layer = ownLayerOf(wrapper);
        if (layer == null) {
            layer = base.newSideLayer();
            layer.take(wrapper);
            wrapper.layer = layer;
        }
        return layer;
    }

    /** Lets go of wrappers that the host will not ask for again. Each is unloaded once no object or thread needs its layer. */
    void forget(Set<String> wrappers) {
        links.forget(wrappers);
        cells.forget(wrappers);
        wrappers.forEach(loadedWrappers::remove);
        Set<String> collected = cells.takeCollected();
        SourceMap.remove(collected);
        substitutes.remove(collected);
        top.names().remove(collected);
        collected.forEach(withLibraries::remove);
    }

    /**
     * Whether the libraries' loader must define this class, for the JVM to count it as one of its package. The answer
     * stays the same for all the classes of a wrapper.
     */
    private boolean belongsWithLibraries(String compiledName) {
        String home = cells.packageOf(compiledName);
        return !home.isEmpty()
                && withLibraries.computeIfAbsent(CompiledCells.wrapperOf(compiledName), wrapper -> isOfLibraries(home));
    }

    private boolean isOfLibraries(String packageName) {
        return !cells.project().hasPackage(packageName) && libraries.hasPackage(packageName);
    }

    /** Whether two classes, of which one is this loader's or its libraries', would share a package in a fresh run. */
    boolean sharePackage(Class<?> one, Class<?> other) {
        return one.getPackageName().equals(other.getPackageName()) && isInOwnPackage(one) && isInOwnPackage(other);
    }

    private boolean isInOwnPackage(Class<?> type) {
        return type.getClassLoader() instanceof CellLayer layer
                ? equals(layer.whole())
                : libraries.equals(type.getClassLoader()) && isOfLibraries(type.getPackageName());
    }

    void noteLoaded(Class<?> type) {
        String name = Names.SESSION_PACKAGE + "." + LoadedNames.withoutPackage(type.getName());
        if (WRAPPER.matcher(name).matches() && !cells.isForgotten(name)) {
            loadedWrappers.putIfAbsent(name, type);
        }
    }

    /** Has the JDK and the libraries find this loader's classes. */
    void putInForce() {
        libraries.putInForce(this);
    }

    void declare(Request.DeclareType type) {
        cells.declare(type);
        wantsLayer |= top.names().isMisnamed(type.name());
    }

    void bind(List<Request.Binding> methods) {
        methods.forEach(links::bind);
        if (!wantsLayer) {
            links.relink(top);
        }
    }

    /** Call this before code runs. Only then is it known which other types a new version has caused to be replaced. */
    void settle() {
        if (wantsLayer) {
            wantsLayer = false;
            addLayerIfHarmless();
            links.relink(top);
        }
    }

    private void addLayerIfHarmless() {
        // The classes of a project share their packages with each other, and maybe with the cells.
        if (!cells.project().isEmpty()
                || !libraries.pinnedCellClasses().isEmpty()
                || obstacle.filter(wrapper -> !cells.isReplacedType(wrapper)).isPresent()) {
            return;
        }
        CellLayer old = top;
        Set<CompiledWrapper> kept = old.names().wrappersInReach(wrapper -> {
            CellLayer layer = ownLayerOf(wrapper);
            return layer == null || layer.base().equals(old);
        });
        obstacle = kept.stream()
                .map(wrapper -> wrapper.name)
                .filter(wrapper -> !cells.isReplacedType(wrapper) && !canShare(wrapper))
                .findFirst();
        if (obstacle.isEmpty()) {
            kept.forEach(wrapper -> wrapper.layer = Objects.requireNonNullElse(ownLayerOf(wrapper), old));
            old.names().holdOnly(kept);
            top = new CellLayer(this, libraries, old.names().withoutReplacedTypes());
            ContextLoaders.replace(old, top);
        }
    }

    private boolean canShare(String wrapper) {
        return cells.classesOf(wrapper).stream()
                .allMatch(name ->
                        !cells.readsObjectStreams(name) && (!cells.mayBeNamedByLaterCode(name) || top.canShare(name)));
    }

    /** The types whose names lead to another class than they would in a fresh run. */
    List<String> misnamedTypes() {
        Set<String> pinnedToACopy = libraries.pinnedCellClasses().stream()
                .filter(pinned ->
                        !(CellLayer.of(pinned.getClassLoader()) instanceof CellLayer layer && equals(layer.whole())))
                .map(pinned -> pinned.getNestHost().getSimpleName())
                .collect(toSet());
        return cells.typeNames().stream()
                .filter(name -> top.names().isMisnamed(name) || pinnedToACopy.contains(name))
                .toList();
    }

    Object invoke(Request.EntryPoint entry) throws Throwable {
        UsedNames.beginAll(entry);
        try {
            Method method = top.loadCompiled(entry.owner()).getMethod(entry.method());
            method.setAccessible(true);
            return method.invoke(null);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNullElse(e.getCause(), e);
        } finally {
            UsedNames.endAll(entry);
        }
    }

    Field variable(String owner, String name) throws ReflectiveOperationException {
        Field field = top.loadCompiled(owner).getField(name);
        field.setAccessible(true);
        return field;
    }

    /** What the variables that have been used in this loader hold. */
    List<Object> variableValues() {
        List<Object> values = new ArrayList<>();
        for (Class<?> wrapper : loadedWrappers.values()) {
            try {
                for (Field field : wrapper.getFields()) {
                    field.setAccessible(true);
                    Optional.ofNullable(field.get(null)).ifPresent(values::add);
                }
            } catch (ReflectiveOperationException | LinkageError ofADroppedType) {
                // Then it holds no value.
            }
        }
        return values;
    }

    /** The field of a variable that code has used here. Loads no wrapper, as that would give a name to each type that it mentions. */
    Optional<Field> loadedVariable(String owner, String name) {
        try {
            Class<?> wrapper = loadedWrappers.get(owner);
            if (wrapper != null) {
                return Optional.of(wrapper.getField(name));
            }
        } catch (ReflectiveOperationException | LinkageError ofADroppedType) {
            // Then it holds no value.
        }
        return Optional.empty();
    }

    void clear(String owner, String name) {
        try {
            Optional<Field> variable = loadedVariable(owner, name);
            if (variable.isPresent() && !variable.get().getType().isPrimitive()) {
                variable.get().set(null, null);
            }
        } catch (IllegalAccessException | LinkageError ofADroppedType) {
            // Then it holds no value.
        }
    }
}
