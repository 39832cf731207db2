package litmus.internal.apart;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Says where a null operand came from, in the words that the JVM uses, such as {@code because "list.head" is null}. */
final class NullCauses {
    /** The JVM names no more steps than this. */
    private static final int MOST_STEPS = 5;

    private final MethodNode method;
    private final Frame<SourceValue>[] frames;

    NullCauses(String owner, MethodNode method) {
        this.method = method;
        SourceInterpreter throughCopies = new SourceInterpreter(Opcodes.ASM9) {
            @Override
            public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
                return instruction instanceof VarInsnNode ? super.copyOperation(instruction, value) : value;
            }
        };
        try {
            frames = new Analyzer<>(throughCopies).analyze(owner, method);
        } catch (AnalyzerException e) {
            throw new IllegalStateException(e);
        }
    }

    static String nameOf(MethodInsnNode call) {
        return nameOf(call.owner) + "." + call.name
                + Stream.of(Type.getArgumentTypes(call.desc))
                        .map(type -> type.getClassName().replaceFirst("^java\\.lang\\.(?=Object|String)", ""))
                        .collect(joining(", ", "(", ")"));
    }

    /**
     * @param depth how many values lie above the operand
     * @param described is given each instruction that the text rests on
     */
    String describe(AbstractInsnNode user, int depth, Consumer<AbstractInsnNode> described) {
        return sourceOf(user, depth, described)
                .map(source -> (source instanceof MethodInsnNode ? " because the return value of \"" : " because \"")
                        + textOf(source, MOST_STEPS, described)
                                .map(text -> text + "\" is null")
                                .orElse(""))
                .orElse("");
    }

    private static String nameOf(String internalName) {
        return internalName.replace('/', '.').replaceFirst("^java\\.lang\\.(?=(Object|String)$)", "");
    }

    private Optional<AbstractInsnNode> sourceOf(
            AbstractInsnNode user, int depth, Consumer<AbstractInsnNode> described) {
        Frame<SourceValue> frame = frames[method.instructions.indexOf(user)];
        List<AbstractInsnNode> sources =
                frame == null ? List.of() : List.copyOf(frame.getStack(frame.getStackSize() - 1 - depth).insns);
        if (sources.size() != 1) {
            return Optional.empty();
        }
        AbstractInsnNode source = sources.get(0);
        described.accept(source);
        return source.getOpcode() == Opcodes.CHECKCAST ? sourceOf(source, 0, described) : Optional.of(source);
    }

    private Optional<String> operand(
            AbstractInsnNode user, int depth, int steps, Consumer<AbstractInsnNode> described) {
        return sourceOf(user, depth, described)
                .filter(source -> steps > 0)
                .flatMap(source -> textOf(source, steps, described));
    }

    private Optional<String> textOf(AbstractInsnNode source, int steps, Consumer<AbstractInsnNode> described) {
        int opcode = source.getOpcode();
        if (source instanceof MethodInsnNode call) {
            return Optional.of(nameOf(call));
        } else if (source instanceof FieldInsnNode field) {
            Optional<String> owner = opcode == Opcodes.GETSTATIC
                    ? Optional.of(nameOf(field.owner))
                    : operand(field, 0, steps - 1, described);
            return Optional.of(owner.map(text -> text + ".").orElse("") + field.name);
        } else if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
            return Optional.of(String.valueOf(opcode - Opcodes.ICONST_0));
        }
        return Optional.ofNullable(
                switch (opcode) {
                    case Opcodes.ALOAD, Opcodes.ILOAD -> localName((VarInsnNode) source);
                    case Opcodes.ACONST_NULL -> "null";
                    case Opcodes.BIPUSH, Opcodes.SIPUSH -> String.valueOf(((IntInsnNode) source).operand);
                    case Opcodes.AALOAD, Opcodes.IALOAD ->
                        operand(source, 1, steps - 1, described).orElse("<array>") + "["
                                + operand(source, 0, steps, described).orElse("...") + "]";
                    default -> null;
                });
    }

    private String localName(VarInsnNode load) {
        int at = method.instructions.indexOf(load);
        return Objects.requireNonNullElse(method.localVariables, List.<LocalVariableNode>of()).stream()
                .filter(local -> local.index == load.var
                        && method.instructions.indexOf(local.start) <= at
                        && at <= method.instructions.indexOf(local.end))
                .map(local -> local.name)
                .findFirst()
                .orElse("<local" + load.var + ">");
    }
}
