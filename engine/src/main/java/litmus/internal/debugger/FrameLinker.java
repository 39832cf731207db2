package litmus.internal.debugger;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Unit;
import litmus.internal.debug.DebugRequest;
import litmus.internal.debug.FrameLinks;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Has evaluated code reach the frame's variables, and the members of the user's classes, through {@link FrameLinks}. */
final class FrameLinker {
    /** The class whose static fields stand for the frame's variables. */
    static final String LOCALS = Names.SESSION_PACKAGE + ".$JShell$Frame";

    private static final String THIS = "this$";
    private static final Pattern OF_PLATFORM = Pattern.compile("(\\[|(java|javax|jdk|litmus)/).*");
    private static final Pattern WRAPPER = Pattern.compile("REPL/\\$JShell\\$\\w+");
    private static final String BOOTSTRAP =
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/invoke/MethodType;%s)Ljava/lang/invoke/CallSite;";
    private static final Handle LOCAL = bootstrap("local", "");
    private static final Handle MEMBER = bootstrap("member", "ILjava/lang/Class;");

    private final String unit;
    private boolean mayChangeState;

    private FrameLinker(Unit unit) {
        this.unit = unit.binaryName().replace('.', '/');
    }

    static String fieldOf(String local) {
        return local.equals("this") ? THIS : local;
    }

    static DebugRequest.Compiled link(Unit unit, Compilation compilation) {
        FrameLinker linker = new FrameLinker(unit);
        Map<String, byte[]> classes = new HashMap<>(compilation.classes());
        classes.replaceAll((name, bytes) -> linker.rewrite(bytes));
        LinkedClasses linked = new Linker(unit.start(), unit.packageName(), unit.userLines())
                .link(classes, unit.binaryName(), unit.binaryName(), UserCode.Kind.STATEMENTS, "");
        return new DebugRequest.Compiled(linked.name(), linked.classes(), linker.mayChangeState, "");
    }

    private static Handle bootstrap(String name, String arguments) {
        return new Handle(
                Opcodes.H_INVOKESTATIC,
                Type.getInternalName(FrameLinks.class),
                name,
                BOOTSTRAP.formatted(arguments),
                false);
    }

    private byte[] rewrite(byte[] classFile) {
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor rewriter = new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                MethodVisitor next = super.visitMethod(access, name, descriptor, signature, exceptions);
                return name.equals("<init>") && descriptor.equals("()V") && access == Opcodes.ACC_PUBLIC
                        ? next
                        : new Uses(next);
            }
        };
        new ClassReader(classFile).accept(rewriter, ClassReader.EXPAND_FRAMES);
        return writer.toByteArray();
    }

    private boolean isUsers(String owner) {
        return !OF_PLATFORM.matcher(owner).matches() && !(owner + "$").startsWith(unit + "$");
    }

    private final class Uses extends MethodVisitor {
        /** Those of the NEW instructions that now push null. */
        private final Set<Label> nulls = new HashSet<>();

        private @Nullable Label label;
        private int unconstructed;

        Uses(MethodVisitor next) {
            super(Opcodes.ASM9, next);
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String type) {
            mayChangeState |= opcode == Opcodes.PUTFIELD || opcode == Opcodes.PUTSTATIC;
            boolean isStatic = opcode == Opcodes.GETSTATIC || opcode == Opcodes.PUTSTATIC;
            boolean reads = opcode == Opcodes.GETSTATIC || opcode == Opcodes.GETFIELD;
            String descriptor = "(" + (isStatic ? "" : "L" + owner + ";") + (reads ? ")" + type : type + ")V");
            if (owner.equals(LOCALS.replace('.', '/'))) {
                super.visitInvokeDynamicInsn(name.equals(THIS) ? "this" : name, descriptor, LOCAL);
            } else if (isUsers(owner)) {
                int kind = reads
                        ? (isStatic ? Opcodes.H_GETSTATIC : Opcodes.H_GETFIELD)
                        : (isStatic ? Opcodes.H_PUTSTATIC : Opcodes.H_PUTFIELD);
                super.visitInvokeDynamicInsn(name, descriptor, MEMBER, kind, Type.getObjectType(owner));
            } else {
                super.visitFieldInsn(opcode, owner, name, type);
            }
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            mayChangeState |=
                    !(owner.startsWith("java/lang/") && name.equals("valueOf") && !descriptor.startsWith("(L"));
            Type type = Type.getObjectType(owner);
            // The usual linking sees to top-level methods, and a call on super can only be in the code's own class.
            if (!isUsers(owner)
                    || WRAPPER.matcher(owner).matches()
                    || (opcode == Opcodes.INVOKESPECIAL && unconstructed == 0)) {
                super.visitMethodInsn(opcode, owner, name, descriptor, isInterface);
            } else if (name.equals("<init>")) {
                unconstructed--;
                String made = "(Ljava/lang/Object;Ljava/lang/Object;" + descriptor.substring(1, descriptor.length() - 1)
                        + type;
                super.visitInvokeDynamicInsn("new", made, MEMBER, Opcodes.H_NEWINVOKESPECIAL, type);
            } else if (opcode == Opcodes.INVOKESTATIC) {
                super.visitInvokeDynamicInsn(name, descriptor, MEMBER, Opcodes.H_INVOKESTATIC, type);
            } else {
                super.visitInvokeDynamicInsn(
                        name, "(" + type + descriptor.substring(1), MEMBER, Opcodes.H_INVOKEVIRTUAL, type);
            }
        }

        @Override
        public void visitInsn(int opcode) {
            mayChangeState |= opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE;
            super.visitInsn(opcode);
        }

        @Override
        public void visitLabel(Label next) {
            label = next;
            super.visitLabel(next);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            if (opcode == Opcodes.NEW && isUsers(type)) {
                unconstructed++;
                Optional.ofNullable(label).ifPresent(nulls::add);
                super.visitInsn(Opcodes.ACONST_NULL);
            } else {
                super.visitTypeInsn(opcode, type);
            }
        }

        /** A frame names an object that is not constructed yet by the label of its NEW. */
        @Override
        public void visitFrame(int type, int localCount, Object[] locals, int stackCount, Object[] stack) {
            UnaryOperator<Object[]> mended = types -> Arrays.stream(types)
                    .map(each -> each instanceof Label made && nulls.contains(made) ? Opcodes.NULL : each)
                    .toArray();
            super.visitFrame(type, localCount, mended.apply(locals), stackCount, mended.apply(stack));
        }
    }
}
