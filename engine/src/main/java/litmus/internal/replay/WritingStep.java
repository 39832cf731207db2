package litmus.internal.replay;

import litmus.internal.compile.StateUse.Trait;
import litmus.internal.session.Cell;

/**
 * A step or a magic that may write files.
 *
 * @param adds whether it may build on what a file holds, rather than replace that
 */
record WritingStep(long position, Cell cell, boolean isTest, boolean adds) {
    /** A test that reads as well mostly reads back what it has written. A single statement cannot. */
    static WritingStep of(StepNode node) {
        boolean isTest = node.step instanceof TestStep;
        return new WritingStep(
                node.step.position,
                node.step.cell,
                isTest,
                node.touches.effects().contains(Trait.APPENDS_TO_FILES) || (!isTest && node.touches.readsFiles()));
    }
}
