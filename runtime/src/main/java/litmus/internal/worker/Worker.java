package litmus.internal.worker;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import litmus.internal.code.CodeSource;
import litmus.internal.ctest.CTestRegistry;
import litmus.internal.display.Displays;
import litmus.internal.heap.HeapAccess;
import litmus.internal.library.LibraryTests;
import litmus.internal.result.SourceMap;
import litmus.internal.run.MemoryReserve;
import litmus.internal.run.Misuse;
import litmus.internal.run.StandardStreams;
import litmus.internal.stop.StopPoint;
import litmus.internal.value.Values;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Rendezvous;
import litmus.platform.JUnitTests;
import litmus.report.Reporter;
import litmus.run.TestBody;
import org.jspecify.annotations.Nullable;
import sun.misc.Signal;

/** The worker's entry point: connects to the host's socket and serves it until it goes. */
public final class Worker {
    private final Outbox outbox;
    private final CompiledCells cells = new CompiledCells();
    private final ProjectRequests project;
    private final TraceRequests traces;
    private final HostCalls host;
    private final PlainCodeRunner plainCode;
    private final TestDispatcher tests;
    private final JvmSettings initialSettings = JvmSettings.initial();
    private final JvmStreams usualStreams;
    /** Only the thread of plain code uses this. */
    private final Set<String> leftStreamsRedirected = new HashSet<>();

    /** It is replaced when a project's classes must be loaded anew. */
    private volatile CellLoader loader = new CellLoader(cells, new LibraryLoader());

    private @Nullable FreshCopy copy;
    private @Nullable DebugRequests debugging;
    /** Null while copies use the session's. */
    private @Nullable Substitutes forCopies;
    /** Null unless the session is graded. */
    private volatile @Nullable WorkerIsolation isolation;

    private Worker(Outbox outbox) {
        Thread.currentThread().setContextClassLoader(loader.top());
        this.outbox = outbox;
        host = new HostCalls(outbox);
        traces = new TraceRequests(outbox);
        project = new ProjectRequests(outbox);
        plainCode = new PlainCodeRunner(outbox, new ThreadGroup("cells"));
        plainCode.takeStrayFailures();
        ExitTrap.install(plainCode);
        tests = new TestDispatcher(outbox, () -> loader, () -> {
            if (isolation != null) {
                isolation.cleanStart();
            }
        });
        System.setOut(StandardStreams.printer(outbox.stream(false, plainCode::isOnOtherThread), false));
        System.setErr(StandardStreams.printer(outbox.stream(true, plainCode::isOnOtherThread), true));
        System.setIn(host.input());
        StandardStreams.route();
        usualStreams = JvmStreams.current();
        Displays.publishTo((id, data, isUpdate) -> {
            if (FreshCopy.replayingOnThisThread() == null) {
                outbox.post(new Reply.Displayed(id, data, isUpdate, plainCode.isOnOtherThread()));
            }
        });
        CTestRegistry.setRunner(host::runTests);
        CodeSource.setReader(host::readCode);
        HeapAccess.openWith(Agent::openPackageOf);
        LibraryTests.refuseForSession();
    }

    public static void main(String[] arguments) {
        MemoryReserve.hold();
        WorkerExit.ifFails(() -> {
            Connection connection = Rendezvous.connect(Path.of(arguments[0]));
            // Ctrl-C in a terminal reaches every process of the group, and only the host should act on it.
            Signal.handle(new Signal("INT"), signal -> {});
            Worker worker = new Worker(new Outbox(connection));
            while (true) {
                Request request = (Request) connection.receive();
                if (request instanceof Request.HandOver handOver) {
                    worker = worker.successor();
                    worker.outbox.postLines(handOver.id(), List.of());
                } else {
                    worker.serve(request);
                }
            }
        });
    }

    /** Clears what self-contained code can leave in the runtime's static fields. The constructor sets the others. */
    private Worker successor() {
        if (StopPoint.wasEverArmed()) {
            ExitTrap.halt(0);
        }
        if (copy != null) {
            copy.close();
        }
        plainCode.close();
        tests.close();
        SourceMap.clear();
        CellValue.forgetAll();
        return new Worker(outbox);
    }

    private void serve(Request request) throws IOException {
        if (!onlyDeclares(request)) {
            loader.settle();
        }
        if (request instanceof Request.Define define) {
            cells.add(define.classes());
            loader.bind(define.bindings());
        } else if (request instanceof Request.LoadApart apart) {
            loader.loadApart(apart);
        } else if (request instanceof Request.ListStuckWrappers ask) {
            outbox.postLines(ask.id(), loader.top().names().stuckWrappers());
        } else if (request instanceof Request.ForgetClasses forget) {
            loader.forget(Set.copyOf(forget.wrappers()));
        } else if (request instanceof Request.RunCode run) {
            plainCode.submit(
                    run.id(), run.entries().stream().map(this::notingStreams).toList());
        } else if (request instanceof Request.RunTests run) {
            tests.start(run, copy);
        } else if (request instanceof Request.OpenCopy open) {
            copy = new FreshCopy(
                    loader,
                    open.ownLibraries(),
                    requireNonNullElse(forCopies, loader.substitutes()),
                    open.ownSettings() ? initialSettings : null,
                    usualStreams,
                    outbox);
        } else if (request instanceof Request.Replay replay) {
            requireNonNull(copy).replay(replay.id(), replay.entry());
        } else if (request instanceof Request.CopyVariable copyVariable) {
            requireNonNull(copy).copyVariable(copyVariable.id(), copyVariable.owner(), copyVariable.name());
        } else if (request instanceof Request.StopReplay) {
            requireNonNull(copy).stop();
        } else if (request instanceof Request.CloseCopy) {
            requireNonNull(copy).close();
            copy = null;
        } else if (request instanceof Request.FindBusyThreads find) {
            plainCode.findBusyThreads(find.id());
        } else if (request instanceof Request.AwaitUnjoinedThreads await) {
            plainCode.awaitThreads(await);
        } else if (request instanceof Request.MapSources map) {
            SourceMap.add(map.sources());
        } else if (request instanceof Request.NewJUnitRound) {
            JUnitTests.newRound();
        } else if (request instanceof Request.DeclareType type) {
            loader.declare(type);
        } else if (request instanceof Request.SetSubstitutes set && set.isForCopies()) {
            forCopies = set.classes().isEmpty() ? null : new Substitutes(set.classes());
        } else if (request instanceof Request.SetSubstitutes set) {
            loader.substitutes().swapFor(set.classes());
        } else if (request instanceof Request.AddSubstitutes add) {
            (add.isForCopies() ? requireNonNull(forCopies) : loader.substitutes()).replace(add.name(), add.classes());
        } else if (request instanceof Request.SetResources set) {
            cells.setResources(set.byPath());
        } else if (request instanceof Request.DropType drop) {
            cells.drop(drop.name());
        } else if (request instanceof Request.ListMisnamedTypes ask) {
            outbox.postLines(ask.id(), loader.misnamedTypes());
        } else if (request instanceof Request.SetClassPath set) {
            loader.libraries().setClassPath(set.paths());
            SystemClassPath.setProperty(set.paths());
            loader.putInForce();
        } else if (request instanceof Request.ListUsedLibraries ask) {
            outbox.postLines(ask.id(), loader.libraries().usedPaths());
        } else if (request instanceof Request.PatchJdk patch) {
            Agent.redefine(patch.classes());
        } else if (request instanceof Request.TakeSnapshot take) {
            outbox.post(VariableSnapshots.take(take, loader));
        } else if (request instanceof Request.ShowVariable show) {
            plainCode.submitText(
                    show.id(),
                    () -> Values.show(loader.variable(show.owner(), show.name()).get(null)));
        } else if (request instanceof Request.LeftStreamsRedirected ask) {
            plainCode.submitText(ask.id(), () -> String.valueOf(leftStreamsRedirected.contains(nameOf(ask.code()))));
        } else if (request instanceof Request.WatchFiles) {
            FileUses.watch();
        } else if (request instanceof Request.WatchOtherNames) {
            UsedNames.OTHER_CLASS_NAMES.watch();
        } else if (request instanceof Request.TakeOtherNames ask) {
            outbox.postLines(ask.id(), List.copyOf(UsedNames.OTHER_CLASS_NAMES.take(ask.code())));
        } else if (request instanceof Request.TakeUsedFiles ask) {
            outbox.postLines(ask.id(), FileUses.take(ask.code()));
        } else if (request instanceof Request.ClearVariable clear) {
            loader.clear(clear.owner(), clear.name());
        } else if (request instanceof Request.KeepValue keep) {
            CellValue.keep(keep.number());
        } else if (request instanceof Request.ForgetValues forget) {
            CellValue.forget(forget.numbers());
        } else if (request instanceof Request.ShowOnlyText) {
            Displays.showOnlyText();
        } else if (request instanceof Request.RunReporter report) {
            plainCode.submitText(report.id(), () -> report(report));
        } else if (request instanceof Request.Isolate isolate) {
            isolation = new WorkerIsolation(isolate, cells, loader.libraries(), usualStreams);
        } else if (request instanceof Request.AddToTests add) {
            cells.addToTests(add.wrapper());
        } else if (request instanceof Request.ForIsolation ask) {
            if (ask instanceof Request.BeginTests) {
                plainCode.failOnCaughtStubs();
            }
            outbox.postLines(ask.id(), requireNonNull(isolation).serve(ask));
        } else if (debugging != null && request instanceof Request.RunProjectTests run) {
            debugging.runAside(() -> project.serve(run, loader));
        } else if (request instanceof Request.ForProject ofProject) {
            loader = project.serve(ofProject, loader);
        } else if (request instanceof Request.ToDebugger debug) {
            if (debugging == null) {
                debugging = new DebugRequests(outbox, () -> loader);
            }
            debugging.serve(debug.request());
        } else if (request instanceof Request.ForTrace ofTrace) {
            traces.serve(ofTrace, loader);
        } else if (request instanceof Request.ForMutants ofMutants) {
            MutantTrial.serve(ofMutants, outbox);
        } else if (request instanceof Request.Stop) {
            tests.stopAll();
            plainCode.stop();
            if (copy != null) {
                copy.stop();
            }
            if (debugging != null) {
                debugging.interrupt();
            }
        } else {
            host.answer(request);
        }
    }

    private static boolean onlyDeclares(Request request) {
        return request instanceof Request.Define
                || request instanceof Request.LoadApart
                || request instanceof Request.PatchJdk
                || request instanceof Request.AddSubstitutes
                || request instanceof Request.SetSubstitutes
                || request instanceof Request.DeclareType
                || request instanceof Request.AddToTests
                || request instanceof Request.DropType
                || request instanceof Request.SetResources
                || request instanceof Request.MapSources
                || request instanceof Request.KeepValue
                || request instanceof Request.ShowOnlyText
                || request instanceof Request.ClearVariable
                || request instanceof Request.ToDebugger;
    }

    /** Several statements run in one request, so the host cannot ask about the streams between them. */
    private TestBody notingStreams(Request.EntryPoint code) {
        return () -> {
            loader.invoke(code);
            if (isolation != null) {
                isolation.ranPlainCode(code);
            }
            if (usualStreams.areInForce()) {
                leftStreamsRedirected.remove(nameOf(code));
            } else {
                leftStreamsRedirected.add(nameOf(code));
            }
        };
    }

    private static String nameOf(Request.EntryPoint code) {
        return code.owner() + "." + code.method();
    }

    private String report(Request.RunReporter request) throws Throwable {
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
