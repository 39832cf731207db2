package litmus.internal.debug;

import java.util.List;
import java.util.Map;

/** From the worker's debugger to the host. */
public sealed interface DebugReply {
    /** A thread has stopped. Its frames come innermost first. */
    record Stopped(Reason reason, String description, String thread, List<Frame> frames) implements DebugReply {}

    /** Why a thread has stopped. */
    enum Reason {
        BREAKPOINT,
        STEP,
        PAUSE,
        EXCEPTION
    }

    /**
     * A call of the user's code.
     *
     * @param id also the reference of its local variables
     * @param source as in {@code cell 3}; for a class of a project, its package's folder and its file's name
     * @param globals the reference of the session's variables, as this call sees them
     */
    record Frame(int id, String name, String source, int line, int globals) {}

    record Continued() implements DebugReply {}

    /** Code that the user evaluated has changed a variable or an object. */
    record StateChanged() implements DebugReply {}

    record CompileWanted(FrameScope scope, String code) implements DebugReply {}

    /** Only the part that was asked for is filled, or else the error. */
    record Answer(int id, List<Entry> entries, Map<String, String> display, String error) implements DebugReply {
        public static Answer of(int id, List<Entry> entries) {
            return new Answer(id, entries, Map.of(), "");
        }

        public static Answer failed(int id, String error) {
            return new Answer(id, List.of(), Map.of(), error);
        }
    }

    /** A variable, field or element. Its {@code reference} lists its parts, and is 0 if it has none. */
    record Entry(String name, String value, String type, int reference) {}
}
