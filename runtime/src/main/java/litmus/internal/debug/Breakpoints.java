package litmus.internal.debug;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import litmus.internal.step.StepFrame;
import litmus.internal.step.StepMethod;

/** The breakpoints that are set, arranged so that a line without one costs a single look. */
final class Breakpoints {
    private final List<DebugRequest.Breakpoint> all;
    private final BitSet lines = new BitSet();

    Breakpoints(List<DebugRequest.Breakpoint> all) {
        this.all = all;
        all.forEach(each -> lines.set(each.line(), each.reach() + 1));
    }

    /** Those at the line that the frame is about to run. */
    List<DebugRequest.Breakpoint> at(StepFrame frame) {
        int line = frame.line();
        if (!lines.get(line)) {
            return List.of();
        }
        String source = PausedFrame.sourceOf(frame.method());
        return all.stream()
                .filter(each -> each.source().equals(source)
                        && (each.line() == line
                                || (each.line() < line && line <= each.reach() && standsIn(frame, each.line()))))
                .toList();
    }

    /** Whether the frame's line is the first with code after one that has none, such as a method's header. */
    private static boolean standsIn(StepFrame frame, int wanted) {
        StepMethod method = frame.method();
        // The line that opens a lambda has code of the method around it.
        boolean isNested = method.kind() == StepMethod.Kind.LAMBDA || method.kind() == StepMethod.Kind.BLOCK;
        return Arrays.stream(method.lines()).noneMatch(line -> line >= wanted && line < frame.line())
                && (!isNested || Arrays.stream(method.lines()).anyMatch(line -> line < wanted));
    }
}
