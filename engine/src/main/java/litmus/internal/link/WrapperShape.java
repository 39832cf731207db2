package litmus.internal.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.FieldVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * The variable or methods that a JShell wrapper offers. Code compiled against one wrapper is right for any other of an
 * equal shape. A wrapper of a type has no members.
 */
public record WrapperShape(List<Member> members) {
    /** The {@code contract} is what else a caller's compiler looks at: generics, exceptions and varargs. */
    public record Member(String name, String descriptor, String contract) {}

    public static WrapperShape of(byte[] wrapper) {
        List<Member> members = new ArrayList<>();
        ClassVisitor reader = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable FieldVisitor visitField(
                    int access, String name, String descriptor, String signature, Object value) {
                add(name, descriptor, String.valueOf(signature));
                return null;
            }

            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                add(name, descriptor, signature + Arrays.toString(exceptions) + (access & Opcodes.ACC_VARARGS));
                return null;
            }

            private void add(String name, String descriptor, String contract) {
                if (!isInternal(name)) {
                    members.add(new Member(name, descriptor, contract));
                }
            }
        };
        new ClassReader(wrapper).accept(reader, ClassReader.SKIP_CODE);
        return new WrapperShape(members);
    }

    /** Whether javac, JShell or Litmus made this member, and not the user. */
    static boolean isInternal(String name) {
        return name.startsWith("<")
                || (name.contains("$")
                        && name.matches(
                                "(lambda|do_it|stamp|access)\\$.*|\\$assertionsDisabled|\\$deserializeLambda\\$"));
    }
}
