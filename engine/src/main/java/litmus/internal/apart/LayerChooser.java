package litmus.internal.apart;

import static litmus.internal.apart.ClassShapes.has;
import static litmus.internal.apart.ClassShapes.wrapperOf;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.link.WrapperShape;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.ClassNode;

/**
 * Chooses the <em>layer owner</em> of a class: the wrapper in whose layer it is defined, or {@link #MAIN}. A class goes where the first
 * class that it is tied to goes. One with no ties goes with the rest of its wrapper.
 */
final class LayerChooser {
    static final String MAIN = "";

    private final ClassShapes shapes;
    private final Function<String, Optional<String>> settled;
    private final Predicate<String> isOftenEdited;
    private final Map<String, PackageUses> uses = new HashMap<>();

    /**
     * @param settled gives the layer owner of a class whose wrapper has its place already
     * @param isOftenEdited takes the simple name of a type
     */
    LayerChooser(ClassShapes shapes, Function<String, Optional<String>> settled, Predicate<String> isOftenEdited) {
        this.shapes = shapes;
        this.settled = settled;
        this.isOftenEdited = isOftenEdited;
    }

    /** The simple name of the type that a class is or is nested in. */
    static String typeNameOf(String type) {
        return type.substring(wrapperOf(type).length()).replaceFirst("^\\$?([^$]*).*", "$1");
    }

    PackageUses usesOf(String type) {
        return uses.computeIfAbsent(
                type, key -> new PackageUses(shapes.classFile(type).orElseThrow(), shapes));
    }

    String layerOwnerOf(String type) {
        Set<String> seen = new HashSet<>();
        for (String at = type; ClassShapes.isOfSession(at) && seen.add(at); ) {
            Optional<String> known = settled.apply(at);
            if (known.isPresent()) {
                return known.get();
            }
            String wrapper = wrapperOf(at);
            Optional<String> next = tiesOf(at)
                    .findFirst()
                    .or(() -> shapes.classesOf(wrapper).stream()
                            .flatMap(this::outerTiesOf)
                            .findFirst());
            if (next.isEmpty()) {
                return mayOwnLayer(wrapper) ? wrapper : MAIN;
            }
            at = next.get();
        }
        return MAIN;
    }

    Stream<String> tiesOf(String type) {
        PackageUses own = usesOf(type);
        if (own.references.members().stream().noneMatch(PackageAccess::goesByCaller)) {
            return own.ties.stream();
        }
        // Such code may look up a member of any class that it names.
        String subject = own.named.stream()
                .filter(name -> ClassShapes.isOfSession(name)
                        && !wrapperOf(name).equals(wrapperOf(type))
                        && isOftenEdited.test(typeNameOf(name))
                        && shapes.read(name).filter(LayerChooser::needsPackage).isPresent())
                .findFirst()
                .orElse("java/lang/Object");
        return Stream.concat(own.ties.stream(), Stream.of(subject));
    }

    /** Whether a class is tied to two that could go to different layers. Its superclasses go together. */
    boolean hasUnrelatedTies(String type) {
        List<String> superclasses =
                shapes.withSuperclasses(type).stream().map(each -> each.name).toList();
        return outerTiesOf(type)
                        .map(other -> superclasses.contains(other) ? type : wrapperOf(other))
                        .distinct()
                        .count()
                > 1;
    }

    private Stream<String> outerTiesOf(String type) {
        return tiesOf(type).filter(other -> !wrapperOf(other).equals(wrapperOf(type)));
    }

    private static boolean needsPackage(ClassNode type) {
        return Stream.concat(
                        type.fields.stream().map(field -> field.access),
                        type.methods.stream()
                                .filter(method -> !method.name.equals("<clinit>"))
                                .map(method -> method.access))
                .anyMatch(access -> !has(access, Opcodes.ACC_PUBLIC | Opcodes.ACC_PRIVATE | Opcodes.ACC_SYNTHETIC));
    }

    /** A class cannot be in two layers. So a type stays in the main one if code is likely to be tied both to it and to another. */
    private boolean mayOwnLayer(String wrapper) {
        List<String> classes = shapes.classesOf(wrapper);
        boolean holdsType = wrapper.contains("$JShell$")
                && WrapperShape.of(shapes.classFile(wrapper).orElseThrow())
                        .members()
                        .isEmpty();
        return !holdsType
                || (classes.stream().map(LayerChooser::typeNameOf).anyMatch(isOftenEdited)
                        && classes.stream().allMatch(type -> !tiesItsUsers(type) && takesSubtypesAlong(type)));
    }

    /** Code that catches or implements a class that is not public must be in its layer. */
    private boolean tiesItsUsers(String name) {
        ClassNode type = shapes.read(name).orElseThrow();
        boolean canBeNamed = type.innerClasses.stream()
                .anyMatch(inner ->
                        inner.name.equals(name) && inner.outerName != null && !has(inner.access, Opcodes.ACC_PRIVATE));
        return canBeNamed
                && shapes.isHidden(name)
                && (has(type.access, Opcodes.ACC_INTERFACE)
                        || shapes.withSuperclasses(name).stream()
                                .anyMatch(each -> each.superName.matches(".*(Exception|Error|Throwable)")));
    }

    private boolean takesSubtypesAlong(String type) {
        List<String> permitted =
                shapes.read(type).map(found -> found.permittedSubclasses).orElse(List.of());
        return permitted.stream()
                .allMatch(subtype -> shapes.read(subtype).isPresent()
                        && outerTiesOf(subtype).allMatch(type::equals)
                        && takesSubtypesAlong(subtype));
    }
}
