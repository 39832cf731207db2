package litmus.internal.apart;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.access.AccessLinks;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;

/**
 * A public class beside one that is not, with a method for each instruction that can name it, such as a cast. The JVM checks access
 * to a class in the type of an {@code invokedynamic}, but not in that of an ordinary call.
 */
final class HiddenTypeAccessor {
    static final int MOST_DIMENSIONS = 3;

    /** The helper's method for an instruction that names {@code subject}, which is a class or an array. */
    record Operation(Type subject, String name, String descriptor) {}

    private HiddenTypeAccessor() {}

    static Optional<Operation> operationFor(AbstractInsnNode instruction) {
        if (instruction instanceof TypeInsnNode use) {
            Type type = Type.getObjectType(use.desc);
            return operation(
                    use,
                    type,
                    switch (use.getOpcode()) {
                        case Opcodes.CHECKCAST -> "(Ljava/lang/Object;)" + type;
                        case Opcodes.INSTANCEOF -> "(Ljava/lang/Object;)Z";
                        case Opcodes.ANEWARRAY -> "(I)[" + type;
                        default -> "()Ljava/lang/Object;";
                    });
        } else if (instruction instanceof LdcInsnNode constant && constant.cst instanceof Type type) {
            return operation(constant, type, "()Ljava/lang/Class;");
        } else if (instruction instanceof MultiANewArrayInsnNode array) {
            return operation(array, Type.getType(array.desc), "(" + "I".repeat(array.dims) + ")" + array.desc);
        } else if (instruction instanceof MethodInsnNode clone && clone.owner.startsWith("[")) {
            return operation(clone, Type.getType(clone.owner), "(" + clone.owner + ")Ljava/lang/Object;");
        }
        return Optional.empty();
    }

    /** Both are internal names. */
    static byte[] classFile(String helper, String hidden) {
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(Opcodes.V17, Opcodes.ACC_PUBLIC | Opcodes.ACC_SYNTHETIC, helper, null, "java/lang/Object", null);
        for (AbstractInsnNode instruction : instructionsNaming(hidden)) {
            Operation operation = operationFor(instruction).orElseThrow();
            write(
                    requireNonNull(writer.visitMethod(
                            Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC,
                            operation.name(),
                            operation.descriptor(),
                            null,
                            null)),
                    instruction,
                    Type.getMethodType(operation.descriptor()));
        }
        return writer.toByteArray();
    }

    private static Optional<Operation> operation(AbstractInsnNode instruction, Type subject, String descriptor) {
        int dimensions = subject.getSort() == Type.ARRAY ? subject.getDimensions() : 0;
        return Optional.of(new Operation(subject, "op" + instruction.getOpcode() + "$" + dimensions, descriptor));
    }

    private static List<AbstractInsnNode> instructionsNaming(String hidden) {
        List<AbstractInsnNode> all = new ArrayList<>(List.of(new TypeInsnNode(Opcodes.NEW, hidden)));
        for (int dimensions = 0; dimensions <= MOST_DIMENSIONS; dimensions++) {
            Type type = Type.getType("[".repeat(dimensions) + "L" + hidden + ";");
            for (int opcode : new int[] {Opcodes.CHECKCAST, Opcodes.INSTANCEOF, Opcodes.ANEWARRAY}) {
                all.add(new TypeInsnNode(opcode, type.getInternalName()));
            }
            all.add(new LdcInsnNode(type));
            for (int given = 1; given <= dimensions; given++) {
                all.add(new MultiANewArrayInsnNode(type.getDescriptor(), given));
            }
            if (dimensions > 0) {
                all.add(new MethodInsnNode(
                        Opcodes.INVOKEVIRTUAL, type.getDescriptor(), "clone", "()Ljava/lang/Object;"));
            }
        }
        return all;
    }

    private static void write(MethodVisitor code, AbstractInsnNode instruction, Type signature) {
        Label start = new Label();
        Label failed = new Label();
        code.visitCode();
        code.visitTryCatchBlock(start, failed, failed, null);
        code.visitLabel(start);
        Type[] parameters = signature.getArgumentTypes();
        for (int slot = 0; slot < parameters.length; slot++) {
            code.visitVarInsn(parameters[slot].getOpcode(Opcodes.ILOAD), slot);
        }
        instruction.accept(code);
        if (instruction.getOpcode() == Opcodes.NEW) {
            // MemberCalls keeps NEW only to initialize the class.
            code.visitInsn(Opcodes.ACONST_NULL);
        }
        code.visitInsn(signature.getReturnType().getOpcode(Opcodes.IRETURN));
        code.visitLabel(failed);
        code.visitFrame(Opcodes.F_SAME1, 0, null, 1, new Object[] {"java/lang/Throwable"});
        code.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(AccessLinks.class),
                "withoutTopFrame",
                "(Ljava/lang/Throwable;)Ljava/lang/Throwable;",
                false);
        code.visitInsn(Opcodes.ATHROW);
        code.visitMaxs(0, 0);
    }
}
