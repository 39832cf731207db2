package litmus.internal.worker;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import litmus.internal.debug.DebugReply;
import litmus.internal.debug.DebugRequest;
import litmus.internal.debug.DebugTarget;
import litmus.internal.debug.WorkerDebugger;
import litmus.internal.run.RunningTests;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Serves the requests for the debugger, and shows that the worker's loaders. */
final class DebugRequests implements DebugTarget {
    private final Outbox outbox;
    private final Supplier<CellLoader> session;
    private @Nullable WorkerDebugger debugger;
    private boolean runsProjectTests;

    DebugRequests(Outbox outbox, Supplier<CellLoader> session) {
        this.outbox = outbox;
        this.session = session;
    }

    void serve(DebugRequest request) {
        if (request instanceof DebugRequest.EndCell) {
            RunningTests.setTamperedWith(false);
        } else if (request instanceof DebugRequest.Configure && debugger == null) {
            debugger = new WorkerDebugger(this);
        }
        if (debugger != null) {
            debugger.serve(request);
        }
        if (request instanceof DebugRequest.Detach) {
            debugger = null;
        }
    }

    /** A project's own tests would hold up the thread that serves requests, and so those for the debugger. */
    void runAside(WorkerExit.EssentialWork projectTests) {
        runsProjectTests = true;
        new Thread(() -> WorkerExit.ifFails(projectTests), "litmus-project-tests").start();
    }

    /** To stop a project's own tests, the host ends their JVM. */
    void interrupt() {
        if (debugger != null && !runsProjectTests) {
            debugger.interrupt();
        }
    }

    @Override
    public void post(DebugReply reply) {
        outbox.post(new Reply.FromDebugger(reply));
    }

    @Override
    public boolean isReplaying() {
        return FreshCopy.replayingOnThisThread() != null;
    }

    @Override
    public boolean isInSession(Class<?> type) {
        return loaderOf(type).filter(session.get()::equals).isPresent();
    }

    @Override
    public Optional<Field> variable(@Nullable Class<?> seenFrom, String wrapper, String name) {
        return (seenFrom == null ? Optional.of(session.get()) : loaderOf(seenFrom))
                .flatMap(loader -> loader.loadedVariable(wrapper, name));
    }

    @Override
    public String compiledName(Class<?> seenFrom, String loadedName) {
        String compiled = CellLayer.of(seenFrom.getClassLoader()) instanceof CellLayer layer
                ? layer.names().compiledName(loadedName)
                : "";
        return session.get().cells().classFile(compiled) == null ? loadedName : compiled;
    }

    @Override
    public Map<String, byte[]> classesBeside(String compiledName) {
        CompiledCells cells = session.get().cells();
        return cells.classesOf(CompiledCells.wrapperOf(compiledName)).stream()
                .collect(Collectors.toMap(name -> name, name -> requireNonNull(cells.classFile(name))));
    }

    @Override
    public Class<?> load(Class<?> seenFrom, DebugRequest.Compiled code) throws ReflectiveOperationException {
        Optional<CellLoader> loader = loaderOf(seenFrom);
        if (loader.isPresent()) {
            loader.get().cells().add(code.classes());
            CellLayer top = loader.get().top();
            CellLayer home = layerOfHiddenClass(code, top).orElse(top);
            if (!home.equals(top)) {
                home.take(loader.get().cells().addWrapper(code.name()));
            }
            return home.loadCompiled(code.name());
        }
        // The loader of a project's own tests knows no cells, so the classes move into the package of the frame.
        String home = seenFrom.getName().substring(0, seenFrom.getName().lastIndexOf('.') + 1);
        MethodHandles.Lookup inside = MethodHandles.privateLookupIn(seenFrom, MethodHandles.lookup());
        for (byte[] bytes : new TreeMap<>(code.classes()).values()) {
            inside.defineClass(ConstantPool.replaceTexts(
                    bytes,
                    Names.SESSION_PACKAGE,
                    text -> text.replace(Names.SESSION_PACKAGE + "/$Cell$", home.replace('.', '/') + "$Cell$")));
        }
        return inside.findClass(home + LoadedNames.withoutPackage(code.name()));
    }

    /** The side layer of a class that the code names and that is not public, as a frame's local classes are not. */
    private static Optional<CellLayer> layerOfHiddenClass(DebugRequest.Compiled code, CellLayer top)
            throws ClassNotFoundException {
        String text = code.classes().values().stream()
                .map(classFile -> new String(classFile, StandardCharsets.ISO_8859_1))
                .collect(Collectors.joining());
        for (String wrapper : Names.wrappersIn(text)) {
            for (String name : wrapper.equals(code.name())
                    ? Set.<String>of()
                    : top.whole().cells().classesOf(wrapper)) {
                Class<?> type =
                        !name.equals(wrapper) && text.contains(name.replace('.', '/')) ? top.loadCompiled(name) : null;
                if (type != null
                        && !Modifier.isPublic(type.getModifiers())
                        && type.getClassLoader() instanceof CellLayer layer
                        && !layer.equals(top)
                        && layer.base().equals(top)) {
                    return Optional.of(layer);
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<CellLoader> loaderOf(Class<?> type) {
        return CellLayer.of(type.getClassLoader()) instanceof CellLayer layer
                ? Optional.of(layer.whole())
                : Optional.empty();
    }
}
