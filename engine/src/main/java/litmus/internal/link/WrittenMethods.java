package litmus.internal.link;

import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.step.StepMethod.Kind;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Tells the methods of a class that hold the user's code from those that javac, JShell or Litmus made up. */
final class WrittenMethods {
    private final ClassNode type;
    private final boolean isWrapper;
    /** For each lambda's method, how many parameters the user gave it. */
    private final Map<String, Integer> lambdas = new HashMap<>();

    private final Set<String> blocks = new HashSet<>();
    /** A record's generated members are all on the line of its header. */
    private final Set<Integer> recordHeader = new HashSet<>();

    WrittenMethods(ClassNode type) {
        this.type = type;
        this.isWrapper = type.name.matches("REPL/\\$(JShell|Cell)\\$\\w+(\\$Fixture\\$\\d+)?");
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode instruction : method.instructions) {
                if (instruction instanceof InvokeDynamicInsnNode call) {
                    note(method, call);
                }
            }
        }
    }

    /** Empty if the user did not write it. */
    Optional<Kind> kindOf(MethodNode method) {
        if (firstLine(method) == 0 || (type.access & Opcodes.ACC_SYNTHETIC) != 0 || isImplicit(method)) {
            return Optional.empty();
        } else if (method.name.startsWith("lambda$")) {
            return Optional.of(blocks.contains(method.name) ? Kind.BLOCK : Kind.LAMBDA);
        } else if ((method.access & Opcodes.ACC_SYNTHETIC) != 0) {
            return Optional.empty();
        } else if (isWrapper && WrapperShape.isInternal(method.name) && !method.name.startsWith("do_it$")) {
            return Optional.empty();
        } else if (isWrapper && method.name.matches("(test|exo)\\$\\d*")) {
            return onlyStartsTest(method) ? Optional.empty() : Optional.of(Kind.TEST);
        } else if (isWrapper && method.name.matches("(do_it|statement|value|step)\\$\\w*")) {
            // JShell gives the initializer of a "var" a method of its own.
            return Optional.of(method.name.equals("do_it$Aux") ? Kind.BLOCK : Kind.STATEMENT);
        }
        return Optional.of(
                switch (method.name) {
                    case "<init>" -> Kind.CONSTRUCTOR;
                    case "<clinit>" -> Kind.INITIALIZER;
                    default -> Kind.METHOD;
                });
    }

    int parameterCount(MethodNode method) {
        return lambdas.getOrDefault(method.name, Type.getArgumentCount(method.desc));
    }

    private void note(MethodNode method, InvokeDynamicInsnNode call) {
        if (call.bsm.getOwner().equals("java/lang/runtime/ObjectMethods")) {
            recordHeader.add(firstLine(method));
        } else if (call.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory")
                && call.bsmArgs[1] instanceof Handle body
                && body.getName().startsWith("lambda$")) {
            lambdas.put(body.getName(), ((Type) call.bsmArgs[0]).getArgumentCount());
            AbstractInsnNode next = call.getNext();
            while (next.getOpcode() < 0) {
                next = next.getNext();
            }
            if (next instanceof MethodInsnNode taker
                    && taker.owner.startsWith(StepSites.CHECKS)
                    && taker.name.matches("run|runPart")) {
                blocks.add(body.getName());
            }
        }
    }

    private boolean isImplicit(MethodNode method) {
        if ((type.access & Opcodes.ACC_ENUM) != 0) {
            boolean hasOnlyConstants = type.fields.stream()
                    .allMatch(field -> (field.access & Opcodes.ACC_STATIC) == 0
                            || (field.access & (Opcodes.ACC_ENUM | Opcodes.ACC_SYNTHETIC)) != 0);
            return (method.name + method.desc).matches("values\\(\\).*|valueOf\\(Ljava/lang/String;\\).*")
                    || (method.name.equals("<clinit>") && hasOnlyConstants)
                    || (method.name.equals("<init>") && opcodes(method).size() == 5);
        }
        List<Integer> opcodes = opcodes(method);
        if (method.name.equals("<clinit>")) {
            // All that it does is to ask whether assertions are on.
            return opcodes.size() == 8
                    && type.fields.stream().anyMatch(field -> field.name.equals("$assertionsDisabled"));
        }
        if (method.name.equals("<init>") && type.name.matches(".*\\$\\d+") && !isWrapper) {
            // That of an anonymous class is the user's only if it runs initializers, which have lines of their own.
            return Arrays.stream(method.instructions.toArray())
                            .filter(LineNumberNode.class::isInstance)
                            .count()
                    == 1;
        }
        boolean isAccessor = opcodes.size() == 3
                && opcodes.get(1) == Opcodes.GETFIELD
                && type.recordComponents != null
                && type.recordComponents.stream().anyMatch(component -> component.name.equals(method.name));
        boolean isGenerated = opcodes.size() <= 4
                && opcodes.contains(Opcodes.INVOKEDYNAMIC)
                && (method.access & Opcodes.ACC_FINAL) != 0;
        return (isAccessor || isGenerated) && recordHeader.contains(firstLine(method));
    }

    /** The body of an {@code EXO_TEST}, a JUnit test or a test with a fixture is in another method. */
    private boolean onlyStartsTest(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .anyMatch(each -> each instanceof MethodInsnNode call
                        && (call.owner.startsWith("litmus/platform/")
                                || (call.owner.startsWith(type.name) && call.name.matches("exo\\$\\d+|test\\$"))));
    }

    private static List<Integer> opcodes(MethodNode method) {
        return Arrays.stream(method.instructions.toArray())
                .map(AbstractInsnNode::getOpcode)
                .filter(opcode -> opcode >= 0)
                .toList();
    }

    /** Zero if it has no code. */
    static int firstLine(MethodNode method) {
        for (AbstractInsnNode instruction : method.instructions) {
            if (instruction instanceof LineNumberNode line) {
                return line.line;
            }
        }
        return 0;
    }
}
