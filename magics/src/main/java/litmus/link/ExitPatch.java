package litmus.link;

import java.io.IOException;
import litmus.worker.ExitTrap;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** Makes the worker's {@code Runtime}, whose {@code exit} and {@code halt} ask {@link ExitTrap} first. */
public final class ExitPatch {
    private ExitPatch() {}

    public static byte[] runtimeClass() throws IOException {
        ClassReader reader = new ClassReader(Runtime.class.getName());
        ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        MethodVisitor method = super.visitMethod(access, name, descriptor, signature, exceptions);
                        return name.equals("exit") || name.equals("halt") ? new AskingFirst(method) : method;
                    }
                },
                0);
        return writer.toByteArray();
    }

    /** The JDK's classes cannot name ours, so the call goes through the system class loader and an interface. */
    private static final class AskingFirst extends MethodVisitor {
        AskingFirst(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitCode() {
            super.visitCode();
            visitMethodInsn(
                    Opcodes.INVOKESTATIC,
                    "java/lang/ClassLoader",
                    "getSystemClassLoader",
                    "()Ljava/lang/ClassLoader;",
                    false);
            visitLdcInsn(ExitTrap.class.getName());
            visitMethodInsn(
                    Opcodes.INVOKEVIRTUAL,
                    "java/lang/ClassLoader",
                    "loadClass",
                    "(Ljava/lang/String;)Ljava/lang/Class;",
                    false);
            visitMethodInsn(Opcodes.INVOKEVIRTUAL, "java/lang/Class", "newInstance", "()Ljava/lang/Object;", false);
            visitTypeInsn(Opcodes.CHECKCAST, "java/util/function/IntConsumer");
            visitVarInsn(Opcodes.ILOAD, 1);
            visitMethodInsn(Opcodes.INVOKEINTERFACE, "java/util/function/IntConsumer", "accept", "(I)V", true);
        }
    }
}
