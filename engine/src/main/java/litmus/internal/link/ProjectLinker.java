package litmus.internal.link;

import java.util.function.ToIntFunction;
import litmus.internal.run.ExecutedMethods;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Readies a class of a project for a worker: its loops and methods can be stopped, and each method tells that it ran. */
public final class ProjectLinker {
    private static final String EXECUTED = Type.getInternalName(ExecutedMethods.class);

    private ProjectLinker() {}

    /** {@code numbers} takes a method as in {@code a/B.size()I}. */
    public static byte[] link(byte[] classFile, ToIntFunction<String> numbers) {
        ClassReader reader = new ClassReader(classFile);
        ClassWriter writer = new ClassWriter(reader, 0);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9, writer) {
                    @Override
                    public MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        return new Reporting(
                                super.visitMethod(access, name, descriptor, signature, exceptions),
                                numbers.applyAsInt(reader.getClassName() + "." + name + descriptor),
                                name.equals("<clinit>"));
                    }
                },
                0);
        try {
            return writer.toByteArray();
        } catch (MethodTooLargeException noRoom) {
            return classFile;
        }
    }

    private static final class Reporting extends StoppableCode {
        private final int number;
        private final boolean isInitializer;

        Reporting(MethodVisitor next, int number, boolean isInitializer) {
            super(next, line -> line);
            this.number = number;
            this.isInitializer = isInitializer;
        }

        @Override
        public void visitCode() {
            super.visitCode();
            if (isInitializer) {
                visitMethodInsn(Opcodes.INVOKESTATIC, EXECUTED, "beginInitializer", "()V", false);
            }
            visitLdcInsn(number);
            visitMethodInsn(Opcodes.INVOKESTATIC, EXECUTED, "note", "(I)V", false);
        }

        @Override
        public void visitInsn(int opcode) {
            if (isInitializer && opcode == Opcodes.RETURN) {
                visitMethodInsn(Opcodes.INVOKESTATIC, EXECUTED, "endInitializer", "()V", false);
            }
            super.visitInsn(opcode);
        }

        @Override
        public void visitMaxs(int stack, int locals) {
            super.visitMaxs(Math.max(1, stack), locals);
        }
    }
}
