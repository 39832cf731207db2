package litmus.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import litmus.compile.Compiler;
import litmus.definition.Definitions;
import litmus.journal.Journal;
import litmus.remote.Cancellation;
import litmus.remote.OutputGate;
import litmus.remote.Remote;
import litmus.replay.NotebookState;
import litmus.session.SessionOptions;
import litmus.suite.Suite;

/** All that {@code %reset} starts afresh. */
record Workspace(Compiler compiler, Remote remote, Definitions definitions, NotebookState state, Suite suite)
        implements AutoCloseable {

    static Workspace open(
            SessionOptions options,
            List<Path> classPath,
            OutputGate output,
            Cancellation cancellation,
            Journal journal) {
        Remote remote = new Remote(options, classPath, output, cancellation);

        Compiler compiler = new Compiler(
                Stream.concat(Remote.runtimeClassPath().stream(), classPath.stream())
                        .toList(),
                options.compilerOptions());
        if (options.mode() != SessionOptions.Mode.LIST) {
            compiler.prepare();
            remote.prepare();
        }
        Definitions definitions = new Definitions(compiler, remote, journal);
        NotebookState state = new NotebookState(options, compiler, definitions, remote);
        return new Workspace(
                compiler,
                remote,
                definitions,
                state,
                new Suite(options, compiler, definitions, state, remote, cancellation, output::show));
    }

    @Override
    public void close() {
        remote.close();
        definitions.close();
        compiler.close();
    }
}
