package litmus.internal.debug;

import java.util.List;
import java.util.Map;

/** From the host to the worker's debugger. */
public sealed interface DebugRequest {
    /**
     * Turns the debugger on, or replaces its settings.
     *
     * @param variables the wrapper of each of the session's variables that has a value, by its name
     */
    record Configure(List<Breakpoint> breakpoints, List<StopFilter> filters, Map<String, String> variables)
            implements DebugRequest {}

    /**
     * A line at which to stop.
     *
     * @param source as {@link DebugReply.Frame#source}
     * @param reach if the line has no code, the last line that may stand in for it
     * @param condition an expression, or empty
     */
    record Breakpoint(String source, int line, int reach, String condition) {}

    /** What stops the code on any line. */
    enum StopFilter {
        FAILED_CHECKS,
        UNCAUGHT_EXCEPTIONS,
        ALL_EXCEPTIONS
    }

    /** Turns the debugger off, and lets stopped code go on. */
    record Detach() implements DebugRequest {}

    /** Stops the next thread that comes to a line. */
    record Pause() implements DebugRequest {}

    record Resume(Motion motion) implements DebugRequest {}

    /** How far stopped code goes on. */
    enum Motion {
        CONTINUE,
        OVER,
        IN,
        OUT
    }

    /** No step or pause carries over into the next cell. */
    record EndCell() implements DebugRequest {}

    /** A request that gets a {@link DebugReply.Answer}. */
    sealed interface Question extends DebugRequest {
        int id();
    }

    /** Reference 0 stands for the session's variables. */
    record ListVariables(int id, int reference) implements Question {}

    record Evaluate(int id, int frame, String code) implements Question {}

    /** Asks for a variable as a cell would display it. Frame 0 stands for the session. */
    record Render(int id, int frame, String name) implements Question {}

    /**
     * Answers {@link DebugReply.CompileWanted}, with no classes if there is an error.
     *
     * @param name that of the class whose method {@link #METHOD} gives the value
     * @param mayChangeState false if the code calls nothing and stores nothing
     */
    record Compiled(String name, Map<String, byte[]> classes, boolean mayChangeState, String error)
            implements DebugRequest {
        public static final String METHOD = "evaluate$";

        public static Compiled failed(String error) {
            return new Compiled("", Map.of(), false, error);
        }
    }
}
