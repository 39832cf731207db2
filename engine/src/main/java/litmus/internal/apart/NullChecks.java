package litmus.internal.apart;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.access.AccessLinks;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The JVM words a {@code NullPointerException} from the instructions that led to it. Where one of those is to be replaced, this
 * puts in a check that throws with the message that they would have given.
 */
final class NullChecks {
    /** In the order of the opcodes that load from an array, and of those that store to one. */
    private static final List<String> ELEMENTS =
            List.of("int", "long", "float", "double", "object", "byte/boolean", "char", "short");

    /** What an instruction fails to do to null, and the operands that lie above that. */
    private record Use(String failure, List<Type> above) {}

    private NullChecks() {}

    static void insert(String owner, MethodNode method, Predicate<AbstractInsnNode> isReplaced) {
        if (Stream.of(method.instructions.toArray()).noneMatch(isReplaced)) {
            return;
        }
        NullCauses causes = new NullCauses(owner, method);
        Map<AbstractInsnNode, InsnList> checks = new HashMap<>();
        for (AbstractInsnNode instruction : method.instructions) {
            useBy(instruction).ifPresent(use -> {
                List<AbstractInsnNode> described = new ArrayList<>(List.of(instruction));
                String cause = causes.describe(instruction, use.above().size(), described::add);
                if (described.stream().anyMatch(isReplaced)) {
                    checks.put(instruction, check("Cannot " + use.failure() + cause, use.above(), method.maxLocals));
                }
            });
        }
        checks.forEach(method.instructions::insertBefore);
    }

    private static Optional<Use> useBy(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (opcode >= Opcodes.IALOAD && opcode <= Opcodes.SALOAD) {
            return use("load from " + ELEMENTS.get(opcode - Opcodes.IALOAD) + " array", Type.INT_TYPE);
        } else if (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE) {
            Type value = switch (opcode) {
                case Opcodes.LASTORE -> Type.LONG_TYPE;
                case Opcodes.FASTORE -> Type.FLOAT_TYPE;
                case Opcodes.DASTORE -> Type.DOUBLE_TYPE;
                case Opcodes.AASTORE -> Type.getType(Object.class);
                default -> Type.INT_TYPE;
            };
            return use("store to " + ELEMENTS.get(opcode - Opcodes.IASTORE) + " array", Type.INT_TYPE, value);
        } else if (instruction instanceof MethodInsnNode call
                && opcode != Opcodes.INVOKESTATIC
                && opcode != Opcodes.INVOKESPECIAL) {
            return use("invoke \"" + NullCauses.nameOf(call) + "\"", Type.getArgumentTypes(call.desc));
        } else if (instruction instanceof FieldInsnNode field && opcode == Opcodes.GETFIELD) {
            return use("read field \"" + field.name + "\"");
        } else if (instruction instanceof FieldInsnNode field && opcode == Opcodes.PUTFIELD) {
            return use("assign field \"" + field.name + "\"", Type.getType(field.desc));
        }
        return switch (opcode) {
            case Opcodes.ARRAYLENGTH -> use("read the array length");
            case Opcodes.ATHROW -> use("throw exception");
            case Opcodes.MONITORENTER -> use("enter synchronized block");
            default -> Optional.empty();
        };
    }

    private static Optional<Use> use(String failure, Type... above) {
        return Optional.of(new Use(failure, List.of(above)));
    }

    /** It has no branch, and so needs no frame. The operands above wait in new local variables. */
    private static InsnList check(String message, List<Type> above, int firstFreeSlot) {
        InsnList code = new InsnList();
        code.add(new InsnNode(Opcodes.DUP));
        code.add(new LdcInsnNode(message));
        code.add(new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(AccessLinks.class),
                "checkNotNull",
                "(Ljava/lang/Object;Ljava/lang/String;)V"));
        int slot = firstFreeSlot;
        for (Type operand : above) {
            code.insert(new VarInsnNode(operand.getOpcode(Opcodes.ISTORE), slot));
            code.add(new VarInsnNode(operand.getOpcode(Opcodes.ILOAD), slot));
            slot += operand.getSize();
        }
        return code;
    }
}
