package litmus.internal.build;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Tells which static fields of the project can change, or can lead to an object that does. In doubt, one can. */
final class StaticState {
    private static final Pattern NEVER_CHANGES = Pattern.compile(
            "[ZBCSIJFD]|Ljava/(lang/(String|Integer|Long|Double|Float|Short|Byte|Boolean|Character|Class|reflect/\\w+|invoke/\\w+)"
                    + "|math/\\w+|time/[\\w/]+|util/(UUID|Locale|Comparator|regex/Pattern|concurrent/TimeUnit)|io/File"
                    + "|nio/(file/Path|charset/Charset)|net/UR[IL]);|L[\\w/$]+[/$]Log(ger)?;");

    private final Map<String, ClassFacts> classes;
    private final Map<String, List<ClassFacts>> subtypes = new HashMap<>();
    private final Set<String> reassigned = new HashSet<>();
    private final Set<String> changingArrays = new HashSet<>();
    private final Map<String, Set<String>> contents = new HashMap<>();
    private final Map<String, Boolean> changingTypes = new HashMap<>();

    StaticState(Map<String, ClassFacts> classes) {
        this.classes = classes;
        for (ClassFacts type : classes.values()) {
            type.supertypes.forEach(supertype -> subtypes.computeIfAbsent(supertype, key -> new ArrayList<>())
                    .add(type));
            reassigned.addAll(type.reassignedFields);
            changingArrays.addAll(type.arraysThatMayChange);
            type.contents.forEach((field, types) -> contents.merge(field, types, StateUse::union));
        }
    }

    boolean isIn(ClassFacts type) {
        return type.fields.stream().anyMatch(field -> isState(type, field));
    }

    /** For a field that code names as {@code a/B.count} and that can change, that name with the class which declares it. */
    Optional<String> behind(String reference) {
        int dot = reference.indexOf('.');
        ClassFacts owner = classes.get(reference.substring(0, dot));
        if (owner == null) {
            return Optional.empty();
        }
        for (ClassFacts.Field field : owner.fields) {
            if (field.name().equals(reference.substring(dot + 1))) {
                return Optional.of(reference).filter(declared -> isState(owner, field));
            }
        }
        return owner.supertypes.stream()
                .flatMap(supertype -> behind(supertype + reference.substring(dot)).stream())
                .findFirst();
    }

    private boolean isState(ClassFacts owner, ClassFacts.Field field) {
        return (field.access() & Opcodes.ACC_STATIC) != 0
                && (isReassigned(owner, field)
                        || contentsOf(owner, field)
                                .anyMatch(held ->
                                        changingTypes.computeIfAbsent(held, type -> canChange(type, new HashSet<>()))));
    }

    private boolean isReassigned(ClassFacts owner, ClassFacts.Field field) {
        return (field.access() & Opcodes.ACC_FINAL) == 0
                && ((field.access() & Opcodes.ACC_PRIVATE) == 0
                        || reassigned.contains(owner.name + "." + field.name()));
    }

    private Stream<String> contentsOf(ClassFacts owner, ClassFacts.Field field) {
        return contents.getOrDefault(owner.name + "." + field.name(), Set.of(field.descriptor())).stream();
    }

    private boolean canChange(String descriptor, Set<String> visited) {
        if (NEVER_CHANGES.matcher(descriptor).matches() || !visited.add(descriptor)) {
            return false;
        }
        ClassFacts type = descriptor.startsWith("L")
                ? classes.get(Type.getType(descriptor).getInternalName())
                : null;
        return type == null
                // A lambda may hold anything.
                || (type.access & Opcodes.ACC_INTERFACE) != 0
                || hasChangingField(type, visited)
                || subtypes.getOrDefault(type.name, List.of()).stream()
                        .anyMatch(subtype -> canChange("L" + subtype.name + ";", visited));
    }

    private boolean hasChangingField(ClassFacts type, Set<String> visited) {
        for (ClassFacts.Field field : type.fields) {
            boolean isOwnArray = field.descriptor().lastIndexOf('[') == 0
                    && (field.access() & Opcodes.ACC_PRIVATE) != 0
                    && !changingArrays.contains(type.name + "." + field.name())
                    && !changingArrays.contains(type.name + ".*");
            if ((field.access() & Opcodes.ACC_STATIC) == 0
                    && (isReassigned(type, field)
                            || contentsOf(type, field)
                                    .anyMatch(held -> canChange(held.substring(isOwnArray ? 1 : 0), visited)))) {
                return true;
            }
        }
        String parent = type.supertypes.get(0);
        return classes.containsKey(parent)
                ? hasChangingField(requireNonNull(classes.get(parent)), visited)
                : !parent.matches("java/lang/(Object|Enum|Record)");
    }
}
