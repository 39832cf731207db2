package litmus.internal.engine;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import litmus.internal.compile.Compiler;
import litmus.internal.coverage.CoverageRecorder;
import litmus.internal.definition.Definitions;
import litmus.internal.definition.JudgedDefinitions;
import litmus.internal.journal.Journal;
import litmus.internal.replay.NotebookState;
import litmus.internal.suite.TestSuite;
import litmus.internal.workerclient.Cancellation;
import litmus.internal.workerclient.OutputLimiter;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerSupply;
import litmus.session.SessionOptions;

/** All that {@code %reset} starts afresh. */
record Workspace(
        Compiler compiler,
        WorkerClient workerClient,
        Definitions definitions,
        NotebookState state,
        TestSuite suite,
        EarlierResults results,
        CoverageRecorder coverage)
        implements AutoCloseable {

    static Workspace open(
            SessionOptions options,
            WorkerSupply workers,
            List<Path> classPath,
            OutputLimiter output,
            Cancellation cancellation,
            Journal journal) {
        WorkerClient workerClient = new WorkerClient(options, workers, classPath, output, cancellation);

        Compiler compiler = new Compiler(
                Stream.concat(WorkerClient.runtimeClassPath().stream(), classPath.stream())
                        .toList(),
                options.compilerOptions());
        if (options.mode() != SessionOptions.Mode.LIST) {
            compiler.prepare();
            workerClient.prepare();
        }
        Definitions definitions = new Definitions(compiler, workerClient, journal);
        workerClient.onCodeWanted(new JudgedDefinitions(compiler, definitions.graph())::read);
        NotebookState state = new NotebookState(options, compiler, definitions, workerClient);
        definitions.graph().useStatements(state.recorder()::statements);
        CoverageRecorder coverage = new CoverageRecorder(definitions.graph(), workerClient.passes());
        return new Workspace(
                compiler,
                workerClient,
                definitions,
                state,
                new TestSuite(
                        options, compiler, definitions, state, workerClient, cancellation, output::show, coverage),
                new EarlierResults(),
                coverage);
    }

    /** Takes out the tests and steps of a cell that was deleted. */
    void forgetCell(String id) {
        suite.declarer().forgetCell(Optional.of(id));
        definitions.orphan(id, Integer.MAX_VALUE, false);
        int scopes = state.outline().scopeCount();
        state.forgetCell(id);
        if (state.outline().scopeCount() < scopes) {
            suite.reopen();
        }
        workerClient.classes().reuseCache().forget(id);
    }

    @Override
    public void close() {
        workerClient.close();
        definitions.close();
        compiler.close();
    }
}
