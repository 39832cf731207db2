package litmus.internal.session;

import java.util.List;
import java.util.Optional;
import litmus.internal.debug.DebugReply;
import litmus.internal.debug.DebugRequest;

/**
 * A session's debugger, while it is on. Call it from one thread, which may be another than the session's, also while a cell is
 * running. A source goes by its <em>path</em>: for a file its name, after the folder of any package, and for a cell what the front end makes of its text.
 */
public interface DebugSession {
    /** Turns the debugger on. Every definition and value stays. */
    static DebugSession start(Session session, Client client) {
        return ((Owner) session).startDebugger(client);
    }

    /** A session that has this side. */
    interface Owner {
        DebugSession startDebugger(Client client);
    }

    /** The front end's side. It is called from any thread. */
    interface Client {
        String pathOfCell(String text);

        /** The source of each frame is a path. */
        void stopped(DebugReply.Stopped stop);

        void continued();
    }

    /** With no condition, a comment {@code // break if …} on the line gives one. */
    record LineBreak(int line, String condition) {}

    /** Replaces those of this source, which need not have run yet. */
    void setBreakpoints(String path, List<LineBreak> breakpoints);

    void setFilters(List<DebugRequest.StopFilter> filters);

    /** Empty unless a thread is stopped. */
    Optional<DebugReply.Stopped> stop();

    void pause();

    void resume(DebugRequest.Motion motion);

    /** Reference 0 stands for the session's variables. Asking for those while no thread is stopped ends all other references. */
    DebugReply.Answer variables(int reference);

    /** The answer's one entry is the value. */
    DebugReply.Answer evaluate(int frame, String code);

    /** A variable as a cell would display it. Frame 0 stands for the session. */
    DebugReply.Answer render(int frame, String name);

    Optional<String> text(String path);

    /** The paths of the project's sources and of the loaded files. */
    List<String> files();

    /** Turns the debugger off. Code that is stopped goes on. */
    void end();
}
