package litmus.internal.engine;

import litmus.internal.build.ProjectGraph;
import litmus.internal.debugger.DebuggedSession;
import litmus.internal.debugger.SessionDebugger;
import litmus.internal.session.DebugSession;
import litmus.internal.session.Frontend;
import org.jspecify.annotations.Nullable;

/** Turns a session's debugger on, and tells it of the session's cells and resets.  */
final class DebuggerSwitch {
    private final Engine engine;
    private final Frontend frontend;

    private volatile @Nullable SessionDebugger debugger;
    private volatile boolean hasChangedState;

    DebuggerSwitch(Engine engine, Frontend frontend) {
        this.engine = engine;
        this.frontend = frontend;
    }

    DebugSession start(DebugSession.Client client) {
        SessionDebugger started;
        synchronized (this) {
            started = new SessionDebugger(
                    session(), engine.texts(), frontend.whenIdle(), client, () -> hasChangedState = true);
            debugger = started;
        }
        started.start();
        return started;
    }

    synchronized void followReset() {
        SessionDebugger running = debugger;
        if (running != null) {
            running.follow(session());
        }
    }

    /** Call this before and after each cell, and around other work that runs tests. A thread may stop at any time. */
    void betweenRuns() {
        SessionDebugger running = debugger;
        if (running != null) {
            running.endCell();
        }
        if (hasChangedState) {
            hasChangedState = false;
            engine.workspace().state().doubtSession();
        }
    }

    private DebuggedSession session() {
        Workspace workspace = engine.workspace();
        return new DebuggedSession(
                workspace.compiler(),
                workspace.definitions(),
                workspace.workerClient(),
                () -> engine.project()
                        .ifOpen()
                        .map(open -> open.build().graph())
                        .orElse(ProjectGraph.EMPTY));
    }
}
