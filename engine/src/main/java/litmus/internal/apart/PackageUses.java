package litmus.internal.apart;

import static litmus.internal.apart.ClassShapes.has;

import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import litmus.internal.link.ConstantReferences;
import litmus.internal.link.ConstantReferences.Member;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.ClassRemapper;
import org.objectweb.asm.commons.Remapper;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** What one class uses that the JVM allows only within a package, and so only within a loader. */
final class PackageUses {
    /** Links make a method longer, and so do probes. */
    private static final int MOST_INSTRUCTIONS = 2_500;

    /** Every class that it names. */
    final Set<String> named = new TreeSet<>();
    /** The classes that it names and that are not public. */
    final List<String> hidden;
    /** The members that are not public, each with the class that declares it. */
    final Map<Member, ClassShapes.Declared> members = new HashMap<>();
    /** The classes that must be in its own loader, as no link can stand in for the use. A superclass comes first. */
    final List<String> ties = new ArrayList<>();

    final ConstantReferences references;

    private final ClassShapes shapes;
    private final ClassNode type = new ClassNode();

    PackageUses(byte[] classFile, ClassShapes shapes) {
        this.shapes = shapes;
        ClassReader reader = new ClassReader(classFile);
        reader.accept(new ClassRemapper(type, noting(named::add)), 0);
        named.remove(type.name);
        references = ConstantReferences.of(reader);
        hidden = named.stream().filter(shapes::isHidden).toList();
        for (Member member : references.members()) {
            shapes.declarationOf(member)
                    .filter(found -> !has(found.access(), Opcodes.ACC_PUBLIC) && isInPackage(found.owner()))
                    .ifPresent(found -> members.put(member, found));
        }
        addSupertypes();
        type.methods.forEach(this::addUnlinkable);
        boolean hasDeepArrays = new String(classFile, StandardCharsets.ISO_8859_1)
                .contains("[".repeat(HiddenTypeAccessor.MOST_DIMENSIONS + 1) + "L");
        if (hasDeepArrays || type.methods.stream().anyMatch(each -> each.instructions.size() > MOST_INSTRUCTIONS)) {
            ties.addAll(hidden);
            members.values().stream().map(ClassShapes.Declared::owner).sorted().forEach(ties::add);
        }
        ties.removeIf(type.name::equals);
    }

    /** Changes no name, and reports each. */
    static Remapper noting(Consumer<String> names) {
        return new Remapper(Opcodes.ASM9) {
            @Override
            public String map(String name) {
                names.accept(name);
                return name;
            }
        };
    }

    /** A method that has only package access is overridden only from its own loader. A sealed type is as strict. */
    private void addSupertypes() {
        for (ClassNode parent : shapes.withSuperclasses(type.superName)) {
            int notOverridable = Opcodes.ACC_PUBLIC | Opcodes.ACC_PROTECTED | Opcodes.ACC_PRIVATE | Opcodes.ACC_STATIC;
            if (isInPackage(parent.name)
                    && parent.methods.stream()
                            .filter(method -> !method.name.equals("<init>") || parent.name.equals(type.superName))
                            .anyMatch(method -> !has(method.access, notOverridable))) {
                ties.add(parent.name);
            }
        }
        List<String> supertypes = new ArrayList<>(List.of(type.superName));
        supertypes.addAll(type.interfaces);
        for (String parent : supertypes) {
            if (hidden.contains(parent)
                    || shapes.read(parent)
                            .filter(found -> found.permittedSubclasses != null)
                            .isPresent()) {
                ties.add(parent);
            }
        }
    }

    private void addUnlinkable(MethodNode method) {
        Remapper tying = noting(name -> {
            if (hidden.contains(name)) {
                ties.add(name);
            }
        });
        method.exceptions.forEach(tying::mapType);
        method.tryCatchBlocks.forEach(block -> tying.mapType(block.type));
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof InvokeDynamicInsnNode call && AccessLinker.isPlainLambda(call)) {
                tying.mapValue(Type.getReturnType(call.desc));
                tying.mapValue(call.bsmArgs[0]);
            } else if (instruction instanceof InvokeDynamicInsnNode call) {
                for (Object argument : call.bsmArgs) {
                    tying.mapValue(argument);
                    if (argument instanceof Handle handle) {
                        tieTo(new Member(handle.getOwner(), handle.getName(), handle.getDesc()));
                        tying.mapMethodDesc(call.desc);
                    }
                }
            } else if (instruction instanceof MethodInsnNode call
                    && call.getOpcode() == Opcodes.INVOKESPECIAL
                    && call.owner.equals(type.superName)
                    && ClassShapes.wrapperOf(call.owner).equals(ClassShapes.wrapperOf(type.name))) {
                tieTo(new Member(call.owner, call.name, call.desc));
            }
        }
    }

    private void tieTo(Member member) {
        ClassShapes.Declared declared = members.get(member);
        if (declared != null) {
            ties.add(declared.owner());
        }
    }

    private boolean isInPackage(String other) {
        return shapes.packageOf(other).equals(shapes.packageOf(type.name));
    }
}
