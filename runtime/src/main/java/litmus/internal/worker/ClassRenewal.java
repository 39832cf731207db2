package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.instrument.ClassDefinition;
import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.run.ExecutedMethods;
import org.jspecify.annotations.Nullable;

/**
 * Has the user's own session use a project's new classes. Where only the bodies of methods differ, the JVM swaps them
 * and every object lives on. Otherwise the session moves to a new loader, and takes along each value that can do
 * without the old one.
 */
final class ClassRenewal {
    private final CellLoader loader;
    /** Objects that have been searched, and lead to no old class. */
    private final Set<Object> harmless = Collections.newSetFromMap(new IdentityHashMap<>());

    private final Map<Class<?>, List<Field>> fields = new HashMap<>();

    private ClassRenewal(CellLoader loader) {
        this.loader = loader;
    }

    /** Whether the loader now behaves as a new one would. */
    static boolean mendInPlace(CellLoader loader, Request.RenewClasses change) {
        ProjectClassPath project = loader.cells().project();
        if (project.wasAnySought(change.resources())
                || change.reshaped().stream().anyMatch(name -> loader.top().loaded(name) != null)) {
            return false;
        }
        List<ClassDefinition> swaps = change.edited().stream()
                .flatMap(name -> Stream.ofNullable(loader.top().loaded(name)))
                .map(type -> new ClassDefinition(
                        type,
                        loader.substitutes().classFile(type.getName(), requireNonNull(project.find(type.getName())))))
                .toList();
        boolean mayHaveLeftResults = change.usedStaticFields()
                ? !change.methods().isEmpty()
                : change.methods().stream().anyMatch(ExecutedMethods.inInitializers()::get);
        return swaps.isEmpty() || (!mayHaveLeftResults && Agent.trySwapping(swaps));
    }

    /** Gives the variables their values in the new loader, and returns the names of those that cannot have them. */
    static List<String> move(List<Request.HeldVariable> variables, CellLoader from, CellLoader to) {
        ClassRenewal renewal = new ClassRenewal(to);
        List<String> lost = new ArrayList<>();
        for (Request.HeldVariable variable : variables) {
            try {
                Object value = from.variable(variable.owner(), variable.name()).get(null);
                if (renewal.leadsToOldClass(value)) {
                    lost.add(variable.name());
                } else {
                    to.variable(variable.owner(), variable.name()).set(null, value);
                }
            } catch (ReflectiveOperationException | LinkageError ofADeletedClass) {
                lost.add(variable.name());
            }
        }
        CellValue.letGoOf(renewal::leadsToOldClass);
        ExecutedMethods.abandonInitializers();
        ContextLoaders.replace(from.top(), to.top());
        to.putInForce();
        return lost;
    }

    private boolean leadsToOldClass(@Nullable Object start) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Deque<Object> open = new ArrayDeque<>();
        Consumer<@Nullable Object> visit = next -> {
            boolean isLeaf =
                    next == null || next instanceof String || next instanceof Integer || next instanceof Double;
            if (!isLeaf && !harmless.contains(next) && seen.add(next)) {
                open.add(next);
            }
        };
        for (visit.accept(start); !open.isEmpty(); ) {
            Object next = open.pop();
            if (isOld(next.getClass()) || (next instanceof Class<?> type && isOld(type))) {
                return true;
            } else if (next instanceof Object[] array) {
                Arrays.stream(array).forEach(visit);
            } else if (!(next instanceof Class
                    || next instanceof ClassLoader
                    || next instanceof Module
                    || next instanceof Thread
                    || next instanceof ThreadGroup
                    || next instanceof Reference)) {
                // Those lead to everything in the JVM.
                fieldsOf(next.getClass()).forEach(field -> visit.accept(valueOf(field, next)));
            }
        }
        harmless.addAll(seen);
        return false;
    }

    private boolean isOld(Class<?> type) {
        ClassLoader own = type.getClassLoader();
        return own instanceof CellLayer || (own instanceof LibraryLoader && !own.equals(loader.libraries()));
    }

    private List<Field> fieldsOf(Class<?> type) {
        return fields.computeIfAbsent(type, key -> {
            List<Field> found = new ArrayList<>();
            for (Class<?> each = type; each != null; each = each.getSuperclass()) {
                for (Field field : each.getDeclaredFields()) {
                    if (!field.getType().isPrimitive() && !Modifier.isStatic(field.getModifiers())) {
                        if (!field.trySetAccessible()) {
                            Agent.openPackageOf(each);
                            field.setAccessible(true);
                        }
                        found.add(field);
                    }
                }
            }
            return found;
        });
    }

    private static @Nullable Object valueOf(Field field, Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
