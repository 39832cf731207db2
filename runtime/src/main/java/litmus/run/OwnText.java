package litmus.run;

import java.util.Arrays;
import java.util.List;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.value.Names;
import litmus.value.Traces;

/** Tells a test's own cell from the code under test, which must not be able to excuse itself. */
final class OwnText {
    private OwnText() {}

    /**
     * Whether the innermost of the user's frames is the test's. Outside a session there are no cells to go by.
     *
     * @param isFunction whether the test is a registered method, whose cell then counts too
     */
    static boolean isAtTop(StackTraceElement[] stack, TestInfo test, boolean isFunction) {
        List<StackTraceElement> frames = Arrays.stream(stack)
                .filter(frame -> Traces.isUsers(frame.getClassName()))
                .toList();
        if (frames.stream().noneMatch(frame -> Names.isSessionClass(frame.getClassName()))) {
            return true;
        }
        String caller = Location.of(frames.get(0)).sourceName();
        return caller.equals(test.location().sourceName())
                || (isFunction
                        && frames.size() > 1
                        && caller.equals(
                                Location.of(frames.get(frames.size() - 2)).sourceName()));
    }
}
