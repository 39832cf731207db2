package litmus.internal.link;

import java.util.HashSet;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import litmus.internal.stop.StopPoint;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Has a method poll {@link StopPoint} when it starts and in each loop, and gives it the user's lines. */
class StoppableCode extends MethodVisitor {
    private final Set<Label> visitedLabels = new HashSet<>();
    private final Label entry = new Label();
    private final IntUnaryOperator userLines;
    private boolean hasLines;

    StoppableCode(MethodVisitor next, IntUnaryOperator userLines) {
        super(Opcodes.ASM9, next);
        this.userLines = userLines;
    }

    @Override
    public void visitCode() {
        super.visitCode();
        super.visitLabel(entry);
        poll();
    }

    @Override
    public void visitLabel(Label label) {
        visitedLabels.add(label);
        super.visitLabel(label);
    }

    @Override
    public void visitJumpInsn(int opcode, Label target) {
        if (visitedLabels.contains(target)) {
            poll();
        }
        super.visitJumpInsn(opcode, target);
    }

    @Override
    public void visitLineNumber(int line, Label start) {
        int userLine = Math.min(userLines.applyAsInt(line), 0xffff);
        if (!hasLines) {
            hasLines = true;
            super.visitLineNumber(userLine, entry);
        }
        super.visitLineNumber(userLine, start);
    }

    private void poll() {
        super.visitMethodInsn(Opcodes.INVOKESTATIC, Type.getInternalName(StopPoint.class), "poll", "()V", false);
    }
}
