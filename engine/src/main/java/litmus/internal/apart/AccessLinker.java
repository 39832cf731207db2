package litmus.internal.apart;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.access.AccessLinks;
import litmus.internal.link.ConstantReferences.Member;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Rewrites one class to reach what is not public in other layers through {@link AccessLinks}. It adds no members. */
final class AccessLinker {
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Handle ERASED =
            MemberCalls.bootstrap(AccessLinks.class, "erased", String.class, MethodHandle.class, Object[].class);
    private static final Handle LAMBDA = MemberCalls.bootstrap(
            AccessLinks.class,
            "lambda",
            MethodType.class,
            MethodType.class,
            int.class,
            String.class,
            String.class,
            String.class);

    private final Map<Member, String> holders;
    private final Map<String, String> helpers;
    private final MemberCalls members;

    /**
     * @param holders for each member that the class may not use, the class in which to look it up
     * @param helpers for each class that it may not name, the {@link HiddenTypeAccessor}
     */
    AccessLinker(Map<Member, String> holders, Map<String, String> helpers) {
        this.holders = holders;
        this.helpers = helpers;
        this.members = new MemberCalls(AccessLinks.class, this::holderOf);
    }

    /** A lambda or a method reference, unless it is serializable or needs bridges. */
    static boolean isPlainLambda(InvokeDynamicInsnNode call) {
        return call.bsm.getName().equals("metafactory");
    }

    byte[] rewrite(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            NullChecks.insert(type.name, method, this::changes);
            members.link(method);
            for (AbstractInsnNode instruction : method.instructions.toArray()) {
                if (instruction instanceof InvokeDynamicInsnNode call && changes(call)) {
                    relink(method, call);
                } else {
                    helperCall(instruction).ifPresent(call -> method.instructions.set(instruction, call));
                }
            }
        }
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        type.accept(writer);
        try {
            return writer.toByteArray();
        } catch (MethodTooLargeException withAllItsMutants) {
            // Those run in a fresh copy, which has one layer.
            return classFile;
        }
    }

    private Optional<String> holderOf(Member member) {
        return Optional.ofNullable(holders.get(member))
                .or(() -> Optional.of(member.owner()).filter(helpers::containsKey));
    }

    private boolean changes(AbstractInsnNode instruction) {
        if (!(instruction instanceof InvokeDynamicInsnNode call)) {
            return members.links(instruction) || helperCall(instruction).isPresent();
        }
        List<String> named = new ArrayList<>();
        PackageUses.noting(named::add).mapMethodDesc(call.desc);
        if (isPlainLambda(call)) {
            PackageUses.noting(named::add).mapValue(call.bsmArgs[1]);
            PackageUses.noting(named::add).mapValue(call.bsmArgs[2]);
        }
        return named.stream().anyMatch(helpers::containsKey)
                || (isPlainLambda(call) && holders.containsKey(bodyOf(call)));
    }

    private static Member bodyOf(InvokeDynamicInsnNode lambda) {
        Handle body = (Handle) lambda.bsmArgs[1];
        return new Member(body.getOwner(), body.getName(), body.getDesc());
    }

    private void relink(MethodNode method, InvokeDynamicInsnNode call) {
        Type type = Type.getMethodType(call.desc);
        if (isPlainLambda(call)) {
            Type implemented = (Type) call.bsmArgs[0];
            Member body = bodyOf(call);
            call.bsm = LAMBDA;
            call.bsmArgs = new Object[] {
                implemented,
                erased((Type) call.bsmArgs[2], Optional.of(implemented)),
                ((Handle) call.bsmArgs[1]).getTag(),
                holderOf(body).orElse(body.owner()),
                body.name(),
                body.descriptor()
            };
        } else {
            List<Object> arguments = new ArrayList<>(List.of(call.desc, call.bsm));
            arguments.addAll(List.of(call.bsmArgs));
            call.bsm = ERASED;
            call.bsmArgs = arguments.toArray();
        }
        call.desc = erased(type, Optional.empty()).getDescriptor();
        helperOf(type.getReturnType())
                .flatMap(helper -> helperCall(
                        new TypeInsnNode(Opcodes.CHECKCAST, type.getReturnType().getInternalName())))
                .ifPresent(cast -> method.instructions.insert(call, cast));
    }

    /** Each class that may not be named gives way to the one in its place in {@code wider}, or else to {@code Object}. */
    private Type erased(Type method, Optional<Type> wider) {
        Type[] parameters = method.getArgumentTypes();
        for (int at = 0; at < parameters.length; at++) {
            if (helperOf(parameters[at]).isPresent()) {
                parameters[at] = wider.isPresent() ? wider.get().getArgumentTypes()[at] : OBJECT;
            }
        }
        Type result = method.getReturnType();
        return Type.getMethodType(
                helperOf(result).isPresent() ? wider.map(Type::getReturnType).orElse(OBJECT) : result, parameters);
    }

    private Optional<MethodInsnNode> helperCall(AbstractInsnNode instruction) {
        return HiddenTypeAccessor.operationFor(instruction)
                .flatMap(operation -> helperOf(operation.subject())
                        .map(helper -> new MethodInsnNode(
                                Opcodes.INVOKESTATIC, helper, operation.name(), operation.descriptor())));
    }

    private Optional<String> helperOf(Type type) {
        Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
        return Optional.ofNullable(element.getSort() == Type.OBJECT ? helpers.get(element.getInternalName()) : null);
    }
}
