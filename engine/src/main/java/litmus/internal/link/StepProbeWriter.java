package litmus.internal.link;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import litmus.internal.link.StepSites.Local;
import litmus.internal.step.StepFrame;
import litmus.internal.step.Steps;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.AnalyzerAdapter;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Copies a method with its probes. Each stands under {@code if (frame != null)}, so a call that nobody follows makes no further
 * calls of ours, and cannot overflow the stack where it otherwise would not.
 */
final class StepProbeWriter {
    private static final String FRAME = Type.getInternalName(StepFrame.class);
    private static final String THROWABLE = "java/lang/Throwable";
    private static final Type OBJECT = Type.getType(Object.class);

    private final MethodNode original;
    private final MethodNode copy;
    private final StepSites sites;
    /** Knows the types of the locals and the stack, which the frame after each probe must repeat. */
    private final AnalyzerAdapter types;

    private final GeneratorAdapter arithmetic;
    private final int frameSlot;
    private final Label covered = new Label();
    private final List<String> fields = new ArrayList<>();
    /** The JVM names an object that is not yet constructed by the place of its {@code new}, and a probe may move that. */
    private final Map<LabelNode, Label> movedNews = new HashMap<>();

    private StepProbeWriter(String owner, MethodNode original, StepSites sites) {
        this.original = original;
        this.sites = sites;
        this.frameSlot = original.maxLocals;
        this.copy = new MethodNode(
                original.access,
                original.name,
                original.desc,
                original.signature,
                original.exceptions.toArray(String[]::new));
        this.types = new AnalyzerAdapter(owner, original.access, original.name, original.desc, copy);
        this.arithmetic = new GeneratorAdapter(types, original.access, original.name, original.desc);
    }

    static MethodNode write(String owner, MethodNode original, StepSites sites, String facts) {
        StepProbeWriter writer = new StepProbeWriter(owner, original, sites);
        // The copy starts as the whole method, annotations and all, and then gets other code.
        original.instructions.resetLabels();
        original.accept(writer.copy);
        original.instructions.resetLabels();
        writer.copy.instructions.clear();
        writer.copy.tryCatchBlocks.clear();
        writer.copy.localVariables.clear();
        writer.copy.visibleLocalVariableAnnotations = null;
        writer.copy.invisibleLocalVariableAnnotations = null;
        writer.writeCode(owner, facts);
        return writer.copy;
    }

    private void writeCode(String owner, String facts) {
        original.tryCatchBlocks.forEach(block -> block.accept(types));
        writeEntry(owner, facts);
        for (AbstractInsnNode instruction : original.instructions) {
            if (instruction instanceof FrameNode frame) {
                writeFrame(slotsOf(frame.local), slotsOf(frame.stack));
            } else if (instruction.getOpcode() < 0) {
                instruction.accept(types);
            } else {
                writeWithProbes(instruction);
            }
        }
        Label handler = new Label();
        types.visitTryCatchBlock(covered, handler, handler, null);
        types.visitLabel(handler);
        writeFrame(List.of(), List.of(THROWABLE));
        ifFollowed(() -> reportTop("onThrow", Type.getObjectType(THROWABLE)));
        types.visitInsn(Opcodes.ATHROW);
        original.localVariables.forEach(variable -> variable.accept(types));
    }

    private void writeEntry(String owner, String facts) {
        types.visitLdcInsn(Type.getObjectType(owner));
        types.visitLdcInsn(facts);
        types.visitMethodInsn(
                Opcodes.INVOKESTATIC,
                Type.getInternalName(Steps.class),
                "enter",
                "(Ljava/lang/Class;Ljava/lang/String;)L" + FRAME + ";",
                false);
        types.visitVarInsn(Opcodes.ASTORE, frameSlot);
        if (!isBeforeSuper()) {
            types.visitLabel(covered);
        }
        ifFollowed(() -> {
            sites.parameters().stream()
                    .filter(local -> local.slot() > 0 || !isBeforeSuper())
                    .forEach(this::reportValue);
            loadFrame();
            call("onEntry", "()V");
        });
    }

    private void writeWithProbes(AbstractInsnNode instruction) {
        boolean mayProbe = sites.mayProbe(instruction);
        if (mayProbe) {
            writeBefore(instruction);
        }
        if (instruction.getOpcode() >= Opcodes.IRETURN && instruction.getOpcode() <= Opcodes.RETURN) {
            ifFollowed(() -> reportTop("onReturn", Type.getReturnType(original.desc)));
        } else if (instruction.getOpcode() == Opcodes.NEW) {
            Label place = new Label();
            for (AbstractInsnNode node = instruction.getPrevious();
                    node != null && node.getOpcode() < 0;
                    node = node.getPrevious()) {
                place = node instanceof LabelNode label ? movedNew(label) : place;
            }
            types.visitLabel(place);
        }
        boolean wasBeforeSuper = isBeforeSuper();
        instruction.accept(types);
        if (wasBeforeSuper && instruction.getOpcode() == Opcodes.INVOKESPECIAL && !isBeforeSuper()) {
            types.visitLabel(covered);
            ifFollowed(() -> sites.parameters().stream()
                    .filter(local -> local.slot() == 0)
                    .forEach(this::reportValue));
        }
        Local assigned = mayProbe ? sites.assignedBy(instruction) : null;
        // Javac parks an object that is not yet constructed in a local, around a switch expression that has a "try".
        if (assigned != null && holdsValue(assigned)) {
            ifFollowed(() -> reportValue(assigned));
        }
    }

    private void writeBefore(AbstractInsnNode instruction) {
        if (sites.startsCatch(instruction)) {
            ifFollowed(() -> reportTop("onCatch", Type.getObjectType(THROWABLE)));
        }
        VarInsnNode parking = sites.finallyAt(instruction);
        if (instruction.equals(parking)) {
            ifFollowed(() -> reportTop("onFinally", Type.getObjectType(THROWABLE)));
        } else if (parking != null) {
            ifFollowed(() -> {
                types.visitVarInsn(Opcodes.ALOAD, parking.var);
                reportTop("onFinally", Type.getObjectType(THROWABLE));
                types.visitInsn(Opcodes.POP);
            });
        }
        if (sites.siteAt(instruction) > 0) {
            writeSite(instruction);
        }
        if (instruction instanceof MethodInsnNode call
                && call.owner.equals(StepSites.CHECKS + "Probe")
                && call.name.equals("open")) {
            ifFollowed(() -> {
                loadFrame();
                call("onCheck", "()V");
            });
        } else if (instruction instanceof FieldInsnNode field
                && field.getOpcode() <= Opcodes.PUTSTATIC
                && !field.owner.matches("(javax?|jdk|litmus)/.*")
                && !field.name.startsWith("$")) {
            ifFollowed(() -> reportField(field));
        }
    }

    private void writeSite(AbstractInsnNode instruction) {
        List<Local> read = sites.readOnLineOf(instruction).stream()
                .filter(this::holdsValue)
                .toList();
        List<Object> locals = new ArrayList<>(types.locals);
        read.stream()
                .filter(local -> isObject(local.type()))
                .forEach(local -> locals.set(local.slot(), local.type().getInternalName()));
        ifFollowed(locals, done -> {
            loadFrame();
            arithmetic.push(sites.siteAt(instruction));
            call("onSite", "(I)Z");
            types.visitJumpInsn(Opcodes.IFEQ, done);
            read.forEach(this::takeValueBack);
        });
    }

    /** Reading the field first initializes its class, as the instruction itself was about to. */
    private void reportField(FieldInsnNode field) {
        if (!fields.contains(field.owner + "." + field.name)) {
            fields.add(field.owner + "." + field.name);
        }
        types.visitFieldInsn(Opcodes.GETSTATIC, field.owner, field.name, field.desc);
        types.visitInsn(Type.getType(field.desc).getSize() == 2 ? Opcodes.POP2 : Opcodes.POP);
        loadFrame();
        arithmetic.push(fields.indexOf(field.owner + "." + field.name));
        types.visitLdcInsn(Type.getObjectType(field.owner));
        types.visitLdcInsn(field.name);
        call("onField", "(ILjava/lang/Class;Ljava/lang/String;)V");
    }

    private void reportValue(Local local) {
        Type copied = copiedAs(local.type());
        loadFrame();
        arithmetic.push(local.index());
        types.visitVarInsn(local.type().getOpcode(Opcodes.ILOAD), local.slot());
        if (!isObject(copied)) {
            arithmetic.cast(local.type(), copied);
        }
        call("onStore", "(I" + copied + ")V");
    }

    private void takeValueBack(Local local) {
        Type copied = copiedAs(local.type());
        loadFrame();
        arithmetic.push(local.index());
        if (isObject(copied)) {
            call("onLoadObject", "(I)" + copied);
            arithmetic.checkCast(local.type());
        } else {
            call(copied.equals(Type.LONG_TYPE) ? "onLoadInteger" : "onLoadFraction", "(I)" + copied);
            arithmetic.cast(copied, local.type());
        }
        types.visitVarInsn(local.type().getOpcode(Opcodes.ISTORE), local.slot());
    }

    /** Reports the value on top of the stack, and leaves it there. */
    private void reportTop(String event, Type type) {
        if (type.getSize() > 0) {
            types.visitInsn(type.getSize() == 2 ? Opcodes.DUP2 : Opcodes.DUP);
        }
        arithmetic.valueOf(type);
        loadFrame();
        Type parameter = event.equals("onReturn") ? OBJECT : type;
        types.visitMethodInsn(Opcodes.INVOKESTATIC, FRAME, event, "(" + parameter + "L" + FRAME + ";)V", false);
    }

    private void ifFollowed(Runnable probe) {
        ifFollowed(List.copyOf(types.locals), done -> probe.run());
    }

    private void ifFollowed(List<Object> localsAfter, Consumer<Label> probe) {
        List<Object> stack = List.copyOf(types.stack);
        Label done = new Label();
        loadFrame();
        types.visitJumpInsn(Opcodes.IFNULL, done);
        probe.accept(done);
        types.visitLabel(done);
        writeFrame(localsAfter, stack);
        // The next instruction may have a frame of its own.
        types.visitInsn(Opcodes.NOP);
    }

    /** Both lists have two entries for a long or a double. */
    private void writeFrame(List<Object> locals, List<Object> stack) {
        List<Object> all = new ArrayList<>(locals.subList(0, Math.min(locals.size(), frameSlot)));
        all.addAll(Collections.nCopies(frameSlot - all.size(), Opcodes.TOP));
        all.add(FRAME);
        Object[] localEntries = entriesOf(all);
        Object[] stackEntries = entriesOf(stack);
        types.visitFrame(Opcodes.F_NEW, localEntries.length, localEntries, stackEntries.length, stackEntries);
    }

    private List<Object> slotsOf(List<Object> entries) {
        List<Object> slots = new ArrayList<>();
        for (Object entry : entries) {
            slots.add(entry instanceof LabelNode label ? movedNew(label) : entry);
            if (isWide(entry)) {
                slots.add(Opcodes.TOP);
            }
        }
        return slots;
    }

    private static Object[] entriesOf(List<Object> slots) {
        return IntStream.range(0, slots.size())
                .filter(at -> at == 0 || !isWide(slots.get(at - 1)))
                .mapToObj(slots::get)
                .toArray();
    }

    private Label movedNew(LabelNode label) {
        return movedNews.computeIfAbsent(label, unused -> new Label());
    }

    private boolean isBeforeSuper() {
        return types.locals != null
                && !types.locals.isEmpty()
                && types.locals.get(0).equals(Opcodes.UNINITIALIZED_THIS);
    }

    /** Whether the JVM's verifier agrees that the variable has a value here. */
    private boolean holdsValue(Local local) {
        Object held = local.slot() < types.locals.size() ? types.locals.get(local.slot()) : Opcodes.TOP;
        return switch (local.type().getSort()) {
            case Type.OBJECT, Type.ARRAY -> held instanceof String || held.equals(Opcodes.NULL);
            case Type.LONG -> held.equals(Opcodes.LONG);
            case Type.FLOAT -> held.equals(Opcodes.FLOAT);
            case Type.DOUBLE -> held.equals(Opcodes.DOUBLE);
            default -> held.equals(Opcodes.INTEGER);
        };
    }

    private void loadFrame() {
        types.visitVarInsn(Opcodes.ALOAD, frameSlot);
    }

    private void call(String name, String descriptor) {
        types.visitMethodInsn(Opcodes.INVOKEVIRTUAL, FRAME, name, descriptor, false);
    }

    private static Type copiedAs(Type type) {
        return isObject(type)
                ? OBJECT
                : type.getSort() == Type.FLOAT || type.getSort() == Type.DOUBLE ? Type.DOUBLE_TYPE : Type.LONG_TYPE;
    }

    private static boolean isObject(Type type) {
        return type.getSort() >= Type.ARRAY;
    }

    private static boolean isWide(Object entry) {
        return entry.equals(Opcodes.LONG) || entry.equals(Opcodes.DOUBLE);
    }
}
