package litmus.internal.apart;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.access.AccessLinks;
import litmus.internal.link.ConstantReferences.Member;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Turns uses of fields, methods and constructors into calls of {@code invokedynamic}, which no rule of access concerns. */
public final class MemberCalls {
    private final Handle bootstrap;
    private final Function<Member, Optional<String>> holders;

    /**
     * @param links has a bootstrap method like {@link AccessLinks#member}
     * @param holders gives the class in which to look a member up, or nothing for one that is to be used as it is
     */
    public MemberCalls(Class<?> links, Function<Member, Optional<String>> holders) {
        this.bootstrap = bootstrap(links, "member", int.class, String.class);
        this.holders = holders;
    }

    /** A bootstrap method that takes these after the usual three parameters. */
    public static Handle bootstrap(Class<?> owner, String name, Class<?>... parameters) {
        String descriptor = "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;"
                + String.join("", Stream.of(parameters).map(Type::getDescriptor).toList())
                + ")Ljava/lang/invoke/CallSite;";
        return new Handle(Opcodes.H_INVOKESTATIC, Type.getInternalName(owner), name, descriptor, false);
    }

    /** The type of a call that takes and leaves what the instruction does. */
    public static String descriptorOf(FieldInsnNode field) {
        int opcode = field.getOpcode();
        boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
        boolean reads = opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD;
        return "(" + (isStatic ? "" : "L" + field.owner + ";") + (reads ? ")" + field.desc : field.desc + ")V");
    }

    /** A call on {@code super} is never linked, and one of a constructor has no operand that could be null. */
    boolean links(AbstractInsnNode instruction) {
        return instruction.getOpcode() != Opcodes.INVOKESPECIAL
                && holderFor(instruction).isPresent();
    }

    /** The method's frames must be expanded. */
    public void link(MethodNode method) {
        Deque<TypeInsnNode> unconstructed = new ArrayDeque<>();
        for (AbstractInsnNode instruction : method.instructions.toArray()) {
            if (instruction.getOpcode() == Opcodes.NEW) {
                unconstructed.push((TypeInsnNode) instruction);
            } else if (instruction instanceof MethodInsnNode call
                    && call.name.equals("<init>")
                    && !unconstructed.isEmpty()) {
                TypeInsnNode made = unconstructed.pop();
                holderFor(call).ifPresent(holder -> linkConstructor(method, made, call, holder));
            } else if (links(instruction)) {
                method.instructions.set(
                        instruction, callFor(instruction, holderFor(instruction).orElseThrow()));
            }
        }
    }

    private Optional<String> holderFor(AbstractInsnNode instruction) {
        if (instruction instanceof FieldInsnNode field) {
            return holders.apply(new Member(field.owner, field.name, field.desc));
        }
        return instruction instanceof MethodInsnNode call
                ? holders.apply(new Member(call.owner, call.name, call.desc))
                : Optional.empty();
    }

    private InvokeDynamicInsnNode callFor(AbstractInsnNode instruction, String holder) {
        if (instruction instanceof FieldInsnNode field) {
            int kind = switch (field.getOpcode()) {
                case Opcodes.GETSTATIC -> Opcodes.H_GETSTATIC;
                case Opcodes.PUTSTATIC -> Opcodes.H_PUTSTATIC;
                case Opcodes.GETFIELD -> Opcodes.H_GETFIELD;
                default -> Opcodes.H_PUTFIELD;
            };
            return new InvokeDynamicInsnNode(field.name, descriptorOf(field), bootstrap, kind, holder);
        }
        MethodInsnNode call = (MethodInsnNode) instruction;
        return call.getOpcode() == Opcodes.INVOKESTATIC
                ? new InvokeDynamicInsnNode(call.name, call.desc, bootstrap, Opcodes.H_INVOKESTATIC, holder)
                : new InvokeDynamicInsnNode(
                        call.name,
                        "(L" + call.owner + ";" + call.desc.substring(1),
                        bootstrap,
                        Opcodes.H_INVOKEVIRTUAL,
                        holder);
    }

    /** A null takes the place of the new object. NEW stays, as it initializes the class before the arguments are evaluated. */
    private void linkConstructor(MethodNode method, TypeInsnNode made, MethodInsnNode call, String holder) {
        method.instructions.insert(made, new InsnNode(Opcodes.ACONST_NULL));
        method.instructions.insert(made, new InsnNode(Opcodes.POP));
        String descriptor = "(Ljava/lang/Object;Ljava/lang/Object;" + call.desc.substring(1, call.desc.length() - 1)
                + "L" + call.owner + ";";
        method.instructions.set(
                call, new InvokeDynamicInsnNode("new", descriptor, bootstrap, Opcodes.H_NEWINVOKESPECIAL, holder));

        // A frame names an object that is not constructed yet by the label of its NEW.
        Set<Object> labels = new HashSet<>();
        for (AbstractInsnNode at = made.getPrevious(); at != null && at.getOpcode() < 0; at = at.getPrevious()) {
            labels.add(at);
        }
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof FrameNode frame) {
                for (List<Object> types : List.of(frame.local, frame.stack)) {
                    types.replaceAll(type -> labels.contains(type) ? Opcodes.NULL : type);
                }
            }
        }
    }
}
