package litmus.internal.build;

import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import org.objectweb.asm.Opcodes;

/** How a compilation has changed what other files can see, and so which of them javac must be given again. */
final class ApiChange {
    /** Loops and {@code try} call these without naming them, and so does {@code new} a constructor. */
    private static final Set<String> UNNAMED_IN_CALLS = Set.of("iterator", "close", "<init>");

    /** Each class that has changed, with the names of the members that have. With none, any use of it may differ. */
    private final Map<String, Set<String>> membersByClass = new HashMap<>();

    private boolean changesHierarchy;
    private boolean removesClass;

    void compare(List<ClassFacts> before, List<ClassFacts> after) {
        Map<String, ClassFacts> old = new HashMap<>();
        before.stream().filter(type -> !type.isLocal).forEach(type -> old.put(type.name, type));
        for (ClassFacts type : after) {
            ClassFacts was = old.remove(type.name);
            if (was != null) {
                compare(was, type);
            } else if (!type.isLocal && (type.access & Opcodes.ACC_SYNTHETIC) == 0) {
                membersByClass.put(type.name, Set.of());
            }
        }
        old.values().stream()
                .filter(type -> (type.access & Opcodes.ACC_SYNTHETIC) == 0)
                .forEach(type -> {
                    membersByClass.put(type.name, Set.of());
                    removesClass = true;
                });
    }

    void add(ApiChange other) {
        other.membersByClass.forEach(this::note);
        changesHierarchy |= other.changesHierarchy;
    }

    boolean isEmpty() {
        return membersByClass.isEmpty() && !changesHierarchy;
    }

    /** javac still saw the old file of such a class while it compiled the rest. */
    boolean removesClass() {
        return removesClass;
    }

    /** Adds the subtypes among these classes, which inherit what has changed. */
    void spreadTo(List<ClassFacts> classes) {
        for (boolean grows = true; grows; ) {
            Map<String, Set<String>> before = Map.copyOf(membersByClass);
            for (ClassFacts type : classes) {
                type.supertypes.stream()
                        .flatMap(supertype -> Stream.ofNullable(before.get(supertype)))
                        .forEach(names -> note(type.name, names));
            }
            grows = !before.equals(membersByClass);
        }
    }

    /** Whether this file may now compile to something else, or not at all. */
    boolean concerns(SourceText text, List<ClassFacts> classes) {
        return changesHierarchy
                || membersByClass.entrySet().stream().anyMatch(each -> {
                    String changed = each.getKey();
                    if (classes.stream().anyMatch(type -> type.supertypes.contains(changed))) {
                        return true;
                    }
                    // A constant or an imported member may leave no trace of its class in the class file.
                    return each.getValue().isEmpty()
                            ? text.hasWord(changed.replaceFirst(".*[/$](?=.)", ""))
                                    || classes.stream().anyMatch(type -> type.mentions.contains(changed))
                            : each.getValue().stream().anyMatch(text::hasWord);
                });
    }

    private void compare(ClassFacts was, ClassFacts type) {
        changesHierarchy |= was.header != type.header;
        Set<String> names = Stream.concat(was.members.keySet().stream(), type.members.keySet().stream())
                .filter(key -> !Objects.equals(was.members.get(key), type.members.get(key)))
                // A private member matters only where it hides or replaces one that is not.
                .filter(key -> isVisible(was, key)
                        || isVisible(type, key)
                        || type.supertypes.size() > 1
                        || !type.supertypes.contains("java/lang/Object"))
                .map(key -> key.substring(0, key.indexOf('(')))
                .collect(Collectors.toSet());
        // Lambdas and switches rest on all the members of an interface or an enum.
        boolean isUsedWhole = (type.access & (Opcodes.ACC_INTERFACE | Opcodes.ACC_ENUM)) != 0
                || !Collections.disjoint(names, UNNAMED_IN_CALLS);
        if (!names.isEmpty()) {
            note(type.name, isUsedWhole ? Set.of() : names);
        }
    }

    private static boolean isVisible(ClassFacts type, String member) {
        return type.members.containsKey(member) && !type.privateMembers.contains(member);
    }

    private void note(String type, Set<String> names) {
        membersByClass.merge(
                type, names, (old, more) -> old.isEmpty() || more.isEmpty() ? Set.of() : StateUse.union(old, more));
    }
}
