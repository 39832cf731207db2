package litmus.internal.link;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.internal.step.StepMethod;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.LocalVariableNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Where in a method the probes for lines go, and which of the user's variables are in scope there. */
final class StepSites {
    static final String CHECKS = "litmus/check/Litmus";

    private static final Set<String> CLOSING_CALLS = Set.of("threw", "completed", "abandon", "reachedEnd", "close");

    private final MethodNode method;
    private final InsnList code;
    private final boolean withLines;
    private final int[] lines;
    private final List<Local> locals = new ArrayList<>();
    /** The first instruction of each site. Site 0, the method's start, has no probe. */
    private final List<AbstractInsnNode> sites = new ArrayList<>();

    private final Map<AbstractInsnNode, Integer> numbers = new HashMap<>();
    /** The increments of loops that stand on one line, each of which starts a turn. */
    private final Set<AbstractInsnNode> turns = new HashSet<>();

    private final Set<AbstractInsnNode> catches = new HashSet<>();
    private final Map<AbstractInsnNode, VarInsnNode> finallies = new HashMap<>();
    /** The handler that ends a {@code synchronized} block covers itself, so a probe there that threw would run for ever. */
    private final BitSet selfCovering = new BitSet();

    /** A variable of the user's, and the instructions at which it is in scope. */
    record Local(int index, String name, int slot, Type type, String signature, BitSet scope) {}

    StepSites(MethodNode method, boolean withLines) {
        this.method = method;
        this.code = method.instructions;
        this.withLines = withLines;
        this.lines = new int[code.size()];
        int line = WrittenMethods.firstLine(method);
        for (int at = 0; at < lines.length; at++) {
            line = code.get(at) instanceof LineNumberNode number ? number.line : line;
            lines[at] = line;
        }
        findLocals();
        sites.add(instructionAt(code.getFirst()));
        if (withLines) {
            findSites();
        }
    }

    /** As {@link StepMethod} reads them. */
    String facts(StepMethod.Kind kind, int parameters) {
        StringBuilder facts = new StringBuilder();
        facts.append(kind + " " + Type.getReturnType(method.desc) + " " + parameters + " " + method.name + "\n");
        sites.forEach(site -> facts.append(turns.contains(site) ? "+" : "")
                .append(lines[code.indexOf(site)])
                .append(' '));
        for (Local local : locals) {
            facts.append("\n" + local.name() + " " + local.type() + " " + local.signature());
            boolean wasInScope = false;
            for (int site = 0; site <= sites.size(); site++) {
                if (wasInScope != (site < sites.size() && isInScope(local, sites.get(site)))) {
                    wasInScope = !wasInScope;
                    facts.append(' ').append(site);
                }
            }
        }
        return facts.toString();
    }

    List<Local> parameters() {
        return locals.stream().filter(local -> isInScope(local, sites.get(0))).toList();
    }

    /** Whether anything but the method's start and end may be reported at this instruction. */
    boolean mayProbe(AbstractInsnNode instruction) {
        return withLines && !selfCovering.get(code.indexOf(instruction));
    }

    /** Zero if no site starts here. */
    int siteAt(AbstractInsnNode instruction) {
        return numbers.getOrDefault(instruction, 0);
    }

    /**
     * If a {@code finally} block starts here for an exception, the instruction that takes that off the stack. It is this one,
     * or else the one before, where no probe may stand.
     */
    @Nullable
    VarInsnNode finallyAt(AbstractInsnNode instruction) {
        return finallies.get(instruction);
    }

    boolean startsCatch(AbstractInsnNode instruction) {
        return catches.contains(instruction);
    }

    /** The variables in scope here that any code on the same line reads. */
    List<Local> readOnLineOf(AbstractInsnNode site) {
        BitSet slots = new BitSet();
        int line = lines[code.indexOf(site)];
        for (int at = 0; at < lines.length; at++) {
            if (lines[at] == line && code.get(at) instanceof VarInsnNode use && use.getOpcode() <= Opcodes.ALOAD) {
                slots.set(use.var);
            } else if (lines[at] == line && code.get(at) instanceof IincInsnNode increment) {
                slots.set(increment.var);
            }
        }
        return locals.stream()
                .filter(local -> slots.get(local.slot())
                        && isInScope(local, site)
                        && !local.name().equals("this"))
                .toList();
    }

    /** The variable that this instruction assigns, if any. One that the last branch of an {@code if} sets comes into scope later. */
    @Nullable
    Local assignedBy(AbstractInsnNode instruction) {
        int opcode = instruction instanceof IincInsnNode ? Opcodes.ISTORE : instruction.getOpcode();
        if (opcode < Opcodes.ISTORE || opcode > Opcodes.ASTORE) {
            return null;
        }
        int slot = instruction instanceof IincInsnNode increment ? increment.var : ((VarInsnNode) instruction).var;
        int at = code.indexOf(instruction);
        return locals.stream()
                .filter(local -> local.slot() == slot
                        && local.type().getOpcode(Opcodes.ISTORE) == opcode
                        && local.scope().nextSetBit(at) >= 0)
                .min(Comparator.comparingInt(local -> local.scope().nextSetBit(at)))
                .orElse(null);
    }

    private boolean isInScope(Local local, AbstractInsnNode instruction) {
        return local.scope().get(code.indexOf(instruction));
    }

    private void findLocals() {
        List<LocalVariableNode> declared =
                new ArrayList<>(Objects.requireNonNullElse(method.localVariables, List.of()));
        declared.removeIf(each -> each.name.matches("litmus\\$.*|(this|val)\\$.*|\\$enum\\$.*|.*\\$(box|temp)?"));
        // JShell keeps the value of a variable "x" in a local "x_" on its way to the field.
        declared.removeIf(each -> method.name.startsWith("do_it$") && each.name.endsWith("_"));
        declared.sort(Comparator.<LocalVariableNode>comparingInt(each -> each.index)
                .thenComparingInt(each -> code.indexOf(each.start)));
        Map<String, Local> byName = new HashMap<>();
        for (LocalVariableNode each : declared) {
            String signature = Objects.requireNonNullElse(each.signature, each.desc);
            byName.computeIfAbsent(each.index + " " + each.name + " " + each.desc + signature, key -> {
                        locals.add(new Local(
                                locals.size(),
                                each.name,
                                each.index,
                                Type.getType(each.desc),
                                signature,
                                new BitSet()));
                        return locals.get(locals.size() - 1);
                    })
                    .scope()
                    .set(code.indexOf(each.start), code.indexOf(each.end));
        }
    }

    /** A site starts each line, each handler, each loop, and wherever a jump from another line lands. */
    private void findSites() {
        BitSet starts = new BitSet();
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            int handler = code.indexOf(block.handler);
            starts.set(code.indexOf(instructionAt(block.handler)));
            if (code.indexOf(block.start) <= handler && handler < code.indexOf(block.end)) {
                selfCovering.set(handler, code.indexOf(block.end));
            }
            if (block.type != null) {
                catches.add(instructionAt(block.handler));
            }
        }
        for (TryCatchBlockNode block : method.tryCatchBlocks) {
            if (block.type == null && instructionAt(block.handler) instanceof VarInsnNode store) {
                finallies.put(mayProbe(store) ? store : instructionAt(store.getNext()), store);
            }
        }
        for (int at = 0; at < lines.length; at++) {
            if (code.get(at) instanceof LineNumberNode) {
                starts.set(code.indexOf(instructionAt(code.get(at))));
            }
            for (LabelNode label : targetsOf(code.get(at))) {
                int target = code.indexOf(instructionAt(label));
                if (target <= at || lines[target] != lines[at]) {
                    starts.set(target);
                }
                if (target < at
                        && code.get(at).getOpcode() == Opcodes.GOTO
                        && code.get(at - 1) instanceof IincInsnNode increment
                        && Arrays.stream(lines, target, at).distinct().count() == 1) {
                    starts.set(at - 1);
                    turns.add(increment);
                }
            }
        }
        int hiddenLine = 0;
        for (int start = starts.nextSetBit(0); start >= 0; start = starts.nextSetBit(start + 1)) {
            int end = starts.nextSetBit(start + 1) < 0 ? lines.length : starts.nextSetBit(start + 1);
            // A jump alone may be the user's "break".
            boolean isJump = code.get(start).getOpcode() == Opcodes.GOTO;
            boolean isHidden = isJump
                    ? lines[start] == hiddenLine
                    : IntStream.range(start, end).allMatch(this::isPlumbing);
            hiddenLine = isHidden ? lines[start] : 0;
            if (!isHidden && !selfCovering.get(start)) {
                numbers.put(code.get(start), sites.size());
                sites.add(code.get(start));
            }
        }
        // The handler of a section or a property only passes the exception on.
        catches.removeIf(handler -> firstCallFrom(handler) instanceof MethodInsnNode call
                && call.owner.matches(CHECKS + "(Scope|Property)")
                && call.name.equals("threw"));
    }

    /** Whether it is of the code that closes a check or a section, or that carries an exception through a {@code finally}. */
    private boolean isPlumbing(int at) {
        AbstractInsnNode instruction = code.get(at);
        return switch (instruction.getOpcode()) {
            case -1, Opcodes.GOTO, Opcodes.ATHROW, Opcodes.IFEQ -> true;
            case Opcodes.ALOAD, Opcodes.ASTORE ->
                locals.stream()
                        .noneMatch(local -> local.slot() == ((VarInsnNode) instruction).var
                                && !local.scope().get(at, at + 3).isEmpty());
            default ->
                instruction instanceof MethodInsnNode call
                        && call.owner.startsWith(CHECKS)
                        && CLOSING_CALLS.contains(call.name);
        };
    }

    private static @Nullable AbstractInsnNode firstCallFrom(AbstractInsnNode start) {
        AbstractInsnNode next = start;
        while (next != null && (next.getOpcode() < 0 || next instanceof VarInsnNode)) {
            next = next.getNext();
        }
        return next;
    }

    private static List<LabelNode> targetsOf(AbstractInsnNode instruction) {
        List<LabelNode> targets = new ArrayList<>();
        if (instruction instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (instruction instanceof TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
        }
        return targets;
    }

    /** Skips labels, lines and frames. */
    private static AbstractInsnNode instructionAt(AbstractInsnNode node) {
        AbstractInsnNode next = node;
        while (next.getOpcode() < 0) {
            next = next.getNext();
        }
        return next;
    }
}
