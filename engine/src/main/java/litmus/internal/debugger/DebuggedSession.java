package litmus.internal.debugger;

import java.util.function.Supplier;
import litmus.internal.build.ProjectGraph;
import litmus.internal.compile.Compiler;
import litmus.internal.definition.Definitions;
import litmus.internal.workerclient.WorkerClient;

/** What the debugger needs of a session. A reset replaces all of it, and only the session's thread may use it. */
public record DebuggedSession(
        Compiler compiler, Definitions definitions, WorkerClient worker, Supplier<ProjectGraph> project) {}
