package litmus.internal.debugger;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import litmus.internal.apart.MemberCalls;
import litmus.internal.compile.Compilation;
import litmus.internal.compile.Unit;
import litmus.internal.debug.DebugRequest;
import litmus.internal.debug.FrameLinks;
import litmus.internal.link.ConstantReferences;
import litmus.internal.link.LinkedClasses;
import litmus.internal.link.Linker;
import litmus.internal.link.UserCode;
import litmus.internal.value.Names;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Has evaluated code reach the frame's variables, and the members of the user's classes, through {@link FrameLinks}. */
final class FrameLinker {
    /** The class whose static fields stand for the frame's variables. */
    static final String LOCALS = Names.SESSION_PACKAGE + ".$JShell$Frame";

    private static final String THIS = "this$";
    private static final Pattern OF_PLATFORM = Pattern.compile("(\\[|(java|javax|jdk|litmus)/).*");
    private static final Pattern WRAPPER = Pattern.compile("REPL/\\$JShell\\$\\w+");
    private static final Handle LOCAL = MemberCalls.bootstrap(FrameLinks.class, "local");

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

    private byte[] rewrite(byte[] classFile) {
        ClassNode type = new ClassNode();
        new ClassReader(classFile).accept(type, ClassReader.EXPAND_FRAMES);
        for (MethodNode method : type.methods) {
            if (!(method.name.equals("<init>") && method.desc.equals("()V") && method.access == Opcodes.ACC_PUBLIC)) {
                for (AbstractInsnNode instruction : method.instructions.toArray()) {
                    mayChangeState |= mayChangeState(instruction);
                    if (instruction instanceof FieldInsnNode field && field.owner.equals(LOCALS.replace('.', '/'))) {
                        String name = field.name.equals(THIS) ? "this" : field.name;
                        method.instructions.set(
                                field, new InvokeDynamicInsnNode(name, MemberCalls.descriptorOf(field), LOCAL));
                    }
                }
                new MemberCalls(FrameLinks.class, this::holderOf).link(method);
            }
        }
        ClassWriter writer = new ClassWriter(0);
        type.accept(writer);
        return writer.toByteArray();
    }

    /** The usual linking sees to top-level methods. */
    private Optional<String> holderOf(ConstantReferences.Member member) {
        return Optional.of(member.owner())
                .filter(owner -> !OF_PLATFORM.matcher(owner).matches()
                        && !(owner + "$").startsWith(unit + "$")
                        && !(WRAPPER.matcher(owner).matches()
                                && member.descriptor().startsWith("(")));
    }

    private static boolean mayChangeState(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call) {
            return !(call.owner.startsWith("java/lang/") && call.name.equals("valueOf") && !call.desc.startsWith("(L"));
        }
        int opcode = instruction.getOpcode();
        return opcode == Opcodes.PUTFIELD
                || opcode == Opcodes.PUTSTATIC
                || (opcode >= Opcodes.IASTORE && opcode <= Opcodes.SASTORE);
    }
}
