package litmus.internal.build;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/**
 * What has happened to a project since it was last built.
 *
 * @param saved the files that the user changed, by their paths from the project's folder
 * @param resources the names of the resources that differ
 * @param changesApi whether code that uses the project may now compile to something else, or not at all
 */
public record ProjectChange(
        ProjectGraph before, ProjectGraph after, List<String> saved, Set<String> resources, boolean changesApi) {

    /** As in {@code src/a/B.java has changed}. */
    public String describe() {
        return saved.isEmpty()
                ? "The project has changed"
                : saved.size() == 1
                        ? saved.get(0) + " has changed"
                        : saved.get(0) + " and " + (saved.size() - 1) + " more have changed";
    }

    /** The ids whose code differs, or that are new or gone. */
    public Set<String> ids() {
        return allIds().filter(id -> !before.versionOf(id).equals(after.versionOf(id)))
                .collect(Collectors.toSet());
    }

    /** The ids that have become unusable or usable, or whose error reads differently. */
    public Set<String> idsWithOtherErrors() {
        return allIds().filter(id -> !before.whyUnusable(id).equals(after.whyUnusable(id)))
                .collect(Collectors.toSet());
    }

    /** The classes that are new or differ. */
    public List<ClassFacts> classes() {
        return after.classes().stream()
                .filter(type ->
                        old(type).filter(was -> was.version == type.version).isEmpty())
                .toList();
    }

    public List<ClassFacts> removedClasses() {
        return before.classes().stream()
                .filter(type -> !after.classes.containsKey(type.name))
                .toList();
    }

    /** The methods whose code differs or is gone, each as {@link MethodNumbers} takes it. */
    public Set<String> methods() {
        Set<String> methods = new HashSet<>();
        for (ClassFacts type : classes()) {
            old(type)
                    .ifPresent(was -> was.methods.forEach((key, code) -> {
                        ClassFacts.Code now = type.methods.get(key);
                        if (now == null || now.digest() != code.digest()) {
                            methods.add(type.name + "." + key);
                        }
                    }));
        }
        return methods;
    }

    /** The classes that are new or gone, or in which more than the bodies of methods differ. */
    public List<ClassFacts> reshapedClasses() {
        return Stream.concat(
                        removedClasses().stream(),
                        classes().stream()
                                .filter(type -> old(type)
                                        .filter(was -> was.isShapedLike(type)
                                                && initializer(was).equals(initializer(type)))
                                        .isEmpty()))
                .toList();
    }

    /** Takes what stands between {@code import} and the semicolon. */
    public boolean mayBreakImport(String text) {
        String name = text.replaceFirst("^static ", "").replace('.', '/');
        String[] ownerAndMember = name.split("/(?=[^/]*$)", 2);
        Predicate<ProjectGraph> supplies = graph -> graph.classes().stream().anyMatch(type -> {
            String own = type.name.replace('$', '/');
            return name.endsWith("*")
                    ? (own + "/").startsWith(ownerAndMember[0] + "/")
                    : own.equals(name)
                            || (own.equals(ownerAndMember[0])
                                    && type.members.keySet().stream()
                                            .anyMatch(key -> key.startsWith(ownerAndMember[1] + "(")));
        });
        return supplies.test(before) && !supplies.test(after);
    }

    /** Accepts the binary name of a class in which JUnit may now find other tests. */
    public Predicate<String> mayHaveOtherTests() {
        List<ClassFacts> reshaped = reshapedClasses();
        Set<String> files = reshaped.stream()
                .flatMap(type -> Stream.of(before, after).flatMap(graph -> graph.idOf(type.name).stream()))
                .collect(Collectors.toSet());
        // An annotation of the project's may have come to mark tests, and so may one of another library.
        boolean isAnywhere = ids().contains(ProjectGraph.RESOURCES)
                || reshaped.stream().anyMatch(type -> (type.access & Opcodes.ACC_ANNOTATION) != 0);
        return name -> isAnywhere || isOrExtendsAny(name.replace('.', '/'), files, new HashSet<>());
    }

    private boolean isOrExtendsAny(String className, Set<String> files, Set<String> visited) {
        return after.idOf(className)
                .filter(visited::add)
                .filter(id -> files.contains(id)
                        || after.classesIn(id).stream()
                                .flatMap(type -> type.supertypes.stream())
                                .anyMatch(parent -> isOrExtendsAny(parent, files, visited)))
                .isPresent();
    }

    private static Optional<Long> initializer(ClassFacts type) {
        return Optional.ofNullable(type.methods.get("<clinit>()V")).map(ClassFacts.Code::digest);
    }

    private Optional<ClassFacts> old(ClassFacts type) {
        return Optional.ofNullable(before.classes.get(type.name));
    }

    private Stream<String> allIds() {
        return Stream.of(
                        before.files.keySet(),
                        after.files.keySet(),
                        Set.of(ProjectGraph.RESOURCES, ProjectGraph.ANY_CLASS, ProjectGraph.FINDABLE_CLASSES))
                .flatMap(Set::stream);
    }
}
