package litmus.internal.suite;

import java.io.IOException;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import litmus.internal.session.CellFailure;
import litmus.internal.source.Problem;
import litmus.internal.source.TestBlock;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.workerclient.WorkerClient;
import litmus.internal.workerclient.WorkerLost;
import litmus.report.FileResults;
import litmus.report.Reporter;
import litmus.result.Failure;

/** The reporters that cells have registered. Each runs in the worker, where its class is. */
public final class CellReporters {
    private final TestCompiler compiler;
    private final WorkerClient workerClient;
    private final Map<String, TestBlock> registered = new TreeMap<>();

    CellReporters(TestCompiler compiler, WorkerClient workerClient) {
        this.compiler = compiler;
        this.workerClient = workerClient;
    }

    /** Checks that the type is a reporter, unless the session only lists. */
    public void register(TestBlock block, boolean check) {
        if (check) {
            factory(block);
        }
        registered.put(block.info().name(), block);
    }

    public Set<String> names() {
        return Collections.unmodifiableSet(new TreeSet<>(registered.keySet()));
    }

    public Optional<Reporter> named(String name) {
        return Optional.ofNullable(registered.get(name)).map(InWorker::new);
    }

    /** Compiled each time, as the reporter's class may have been declared anew. */
    private Request.EntryPoint factory(TestBlock block) {
        TestCode code = new TestCode(block);
        compiler.compile(List.of(code));
        if (code.entry == null) {
            throw Problem.failure(code.problems);
        }
        return code.entry;
    }

    private final class InWorker implements Reporter {
        private final TestBlock block;
        private final Map<String, String> options = new LinkedHashMap<>();

        InWorker(TestBlock block) {
            this.block = block;
        }

        @Override
        public boolean configure(String key, String value) {
            options.put(key, value);
            return call(Optional.empty()).fault().isEmpty();
        }

        @Override
        public void report(List<FileResults> files, Appendable out) throws IOException {
            try {
                Reply.Done done = call(Optional.of(files));
                if (done.fault().isPresent()) {
                    Failure failure = done.fault().get().failure();
                    throw new IOException("The reporter " + block.info().name() + " threw " + failure.type() + " at "
                            + failure.location() + ": " + failure.message());
                }
                out.append(done.value().get("text/plain"));
            } catch (WorkerLost | CellFailure e) {
                throw new IOException("The reporter " + block.info().name() + " failed: " + e.getMessage(), e);
            }
        }

        private Reply.Done call(Optional<List<FileResults>> files) {
            Request.EntryPoint factory = factory(block);
            return workerClient.call(id -> new Request.RunReporter(id, factory, new LinkedHashMap<>(options), files));
        }
    }
}
