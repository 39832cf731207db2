package litmus.worker;

import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import litmus.ctest.CTestRegistry;
import litmus.display.Displays;
import litmus.library.Suite;
import litmus.platform.JUnitTests;
import litmus.report.Reporter;
import litmus.result.TestResult;
import litmus.run.MemoryReserve;
import litmus.run.Misuse;
import litmus.run.StandardStreams;
import litmus.run.TestRunner;
import litmus.value.Values;
import litmus.wire.Connection;
import sun.misc.Signal;

/** The worker's entry point: connects to the host's socket and serves it until it goes. */
public final class Worker {
    private final Outbox outbox;
    private final CellLoader loader = new CellLoader();
    private final HostCalls host;
    private final PlainCode plainCode;
    private final Set<Thread> testWatchers = ConcurrentHashMap.newKeySet();
    private final ExecutorService watchers = Executors.newCachedThreadPool(task -> new Thread(task, "litmus-test"));

    private Worker(Connection connection) {
        Thread.currentThread().setContextClassLoader(loader);
        outbox = new Outbox(connection);
        host = new HostCalls(outbox);
        plainCode = new PlainCode(outbox);
        System.setOut(StandardStreams.printer(outbox.stream(false), false));
        System.setErr(StandardStreams.printer(outbox.stream(true), true));
        System.setIn(host.input());
        StandardStreams.route();
        Displays.publishTo((id, data, isUpdate) -> outbox.post(new Reply.Displayed(id, data, isUpdate)));
        CTestRegistry.ownedBy(host::runTests);
        Suite.refuseForSession();
    }

    public static void main(String[] arguments) {
        MemoryReserve.hold();
        Ending.ifFails(() -> {
            Connection connection = new Connection(SocketChannel.open(UnixDomainSocketAddress.of(arguments[0])));
            // Ctrl-C in a terminal reaches every process of the group, and only the host should act on it.
            Signal.handle(new Signal("INT"), signal -> {});
            Worker worker = new Worker(connection);
            while (true) {
                worker.serve((Request) connection.receive());
            }
        });
    }

    private void serve(Request request) throws IOException {
        if (request instanceof Request.Define define) {
            loader.define(define.classes());
            define.bindings().forEach(binding -> MethodLinks.bind(binding, loader));
        } else if (request instanceof Request.Run run) {
            plainCode.submit(run.id(), run.entries().stream().map(loader::body).toList());
        } else if (request instanceof Request.RunTest test) {
            startTest(test);
        } else if (request instanceof Request.NewJUnitRound) {
            JUnitTests.newRound();
        } else if (request instanceof Request.AddToClassPath add) {
            loader.add(add.paths());
        } else if (request instanceof Request.TrapExit trap) {
            ExitTrap.install(trap.classes(), plainCode);
        } else if (request instanceof Request.ShowVariable show) {
            plainCode.submitText(
                    show.id(),
                    () -> Values.show(loader.variable(show.owner(), show.name()).get(null)));
        } else if (request instanceof Request.ClearVariable clear) {
            loader.clear(clear.owner(), clear.name());
        } else if (request instanceof Request.Report report) {
            plainCode.submitText(report.id(), () -> report(report));
        } else if (request instanceof Request.Stop) {
            testWatchers.forEach(Thread::interrupt);
            plainCode.stop();
        } else {
            host.answer(request);
        }
    }

    private void startTest(Request.RunTest test) {
        CompletableFuture<Boolean> watched = new CompletableFuture<>();
        watchers.execute(() -> Ending.ifFails(() -> {
            testWatchers.add(Thread.currentThread());
            watched.complete(true);
            // A late failure must not overtake the result that it amends.
            CompletableFuture<Boolean> answered = new CompletableFuture<>();
            TestRunner runner = new TestRunner(test.test(), failure -> {
                answered.join();
                outbox.post(new Reply.LateFailure(test.id(), failure));
            });
            TestResult result = runner.run(loader.body(test.body()), Duration.ofMillis(test.timeoutMillis()));
            testWatchers.remove(Thread.currentThread());
            outbox.post(new Reply.Tested(test.id(), result, runner.runsOn()));
            answered.complete(true);
        }));
        // So that a Stop that follows at once finds it.
        watched.join();
    }

    private String report(Request.Report request) throws Throwable {
        Reporter reporter = (Reporter) loader.invoke(request.factory());
        request.options().forEach((key, value) -> {
            if (!reporter.configure(key, value)) {
                throw new Misuse("The reporter has no option " + key + ".");
            }
        });
        StringBuilder text = new StringBuilder();
        if (request.files().isPresent()) {
            reporter.report(request.files().get(), text);
        }
        return text.toString();
    }
}
