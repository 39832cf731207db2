package litmus.internal.workerclient;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import litmus.internal.compile.RuntimeClassPath;
import litmus.internal.link.JdkPatches;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.process.ProcessTree;
import litmus.internal.wire.Connection;
import litmus.internal.wire.Rendezvous;
import litmus.internal.worker.Agent;
import litmus.internal.worker.Reply;
import litmus.internal.worker.Request;
import litmus.internal.worker.Worker;
import litmus.session.SessionOptions;

/** One worker JVM. */
final class WorkerProcess implements WorkerHandle {
    private final Rendezvous rendezvous = new Rendezvous();
    private final boolean isMeasured = !CoverageAgent.jvmOptions().isEmpty();
    private final Process process;
    private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    private final NativeStream stdout;
    private final NativeStream stderr;
    private final Thread writer;
    private final Thread reader;
    private final CompletableFuture<Connection> connection = new CompletableFuture<>();
    /** What the JVM wrote to stderr as it started, such as "Picked up JAVA_TOOL_OPTIONS". It is shown only on failure. */
    private final Queue<Reply> startRemarks = new ConcurrentLinkedQueue<>();

    private volatile boolean gone;

    /** @param sharedHeap the limit on the memory of a {@link SharedWorker} */
    WorkerProcess(SessionOptions options, OptionalLong sharedHeap, Consumer<Reply> replies) throws IOException {
        try {
            // A worker that is measured must outlive the host for a moment, to save its coverage data.
            process = isMeasured
                    ? builder(options, sharedHeap).start()
                    : ProcessTree.startOwner(
                            builder(options, sharedHeap), options.audience() == SessionOptions.Audience.PROMPT);
        } catch (IOException e) {
            rendezvous.close();
            throw e;
        }
        process.getOutputStream().close();
        stdout = new NativeStream(process.getInputStream(), false, replies);
        Consumer<Reply> holdRemark = startRemarks::add;
        stderr = new NativeStream(
                process.getErrorStream(), true, reply -> (connection.isDone() ? replies : holdRemark).accept(reply));
        writer = daemon("litmus-worker-writer", this::write);
        reader = daemon("litmus-worker-reader", () -> read(replies));
        // Closing it ends the wait for a worker that could not start.
        var unused = process.onExit().thenRun(rendezvous::close);
    }

    /** The runtime's jar, and in a build tree also the library that the jar would hold. */
    static List<Path> runtimeClassPath() {
        return RuntimeClassPath.ENTRIES;
    }

    static String classPath() {
        return runtimeClassPath().stream().map(Path::toString).collect(joining(File.pathSeparator));
    }

    @Override
    public void send(Request request) {
        requests.add(request);
    }

    @Override
    public void drainNativeOutput() {
        stdout.drain();
        stderr.drain();
    }

    @Override
    public boolean couldNotStart() {
        return connection.isCompletedExceptionally();
    }

    @Override
    public boolean isGone() {
        return gone;
    }

    /** Ends it and its children. */
    @Override
    public int end() {
        if (isMeasured) {
            requestExit();
        }
        ProcessTree.end(process);
        writer.interrupt();
        rendezvous.close();
        return process.onExit().join().exitValue();
    }

    @Override
    public void awaitExit() {
        process.onExit().completeOnTimeout(process, 1, TimeUnit.SECONDS).join();
    }

    /** Call it after {@link #end}. */
    void awaitLastReply() {
        try {
            reader.join();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** The user's options for a worker of this session, from all sources. */
    static List<String> usersOptions(SessionOptions options) {
        return JavaOptionVariables.allOptions(
                withEnvironment(options).environment(), options.jvmOptions(), options.directory());
    }

    private static ProcessBuilder withEnvironment(SessionOptions options) {
        ProcessBuilder builder =
                new ProcessBuilder().directory(options.directory().toFile());
        JavaOptionVariables.restoreIn(builder.environment());
        builder.environment().putAll(options.environment());
        return builder;
    }

    /** Closes the socket, on which the worker saves its coverage data and halts. Killing it would lose the data. */
    private void requestExit() {
        try {
            if (connection.isDone()) {
                connection.join().close();
                process.onExit()
                        .completeOnTimeout(process, 10, TimeUnit.SECONDS)
                        .join();
            }
        } catch (IOException | CompletionException neverConnected) {
            // Then it has run nothing.
        }
    }

    private void read(Consumer<Reply> replies) {
        try (Connection opened = rendezvous.accept()) {
            rendezvous.close();
            stderr.drain();
            connection.complete(opened);
            while (true) {
                replies.accept((Reply) opened.receive());
            }
        } catch (IOException | ClassCastException ended) {
            if (connection.completeExceptionally(ended)) {
                startRemarks.forEach(replies);
            }
        } finally {
            gone = true;
        }
    }

    private void write() {
        try {
            List<Request> batch = new ArrayList<>(List.of(new Request.PatchJdk(JdkPatches.forExits())));
            while (true) {
                connection.get().send(batch);
                batch = new ArrayList<>(List.of(requests.take()));
                requests.drainTo(batch);
            }
        } catch (IOException | InterruptedException | ExecutionException ended) {
            // The reader thread fails too, and marks the worker as gone.
        }
    }

    private ProcessBuilder builder(SessionOptions options, OptionalLong sharedHeap) throws IOException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        // Before our own agent, which would otherwise be loaded unmeasured.
        command.addAll(CoverageAgent.jvmOptions());
        command.add("-javaagent:" + writeAgent());
        WorkerJvmOptions jvmOptions = new WorkerJvmOptions(usersOptions(options));
        sharedHeap.ifPresent(bytes -> command.addAll(jvmOptions.forSharing(bytes)));
        command.addAll(jvmOptions.around(options.jvmOptions()));
        Collections.addAll(
                command,
                "-cp",
                classPath(),
                Worker.class.getName(),
                rendezvous.file().toString());
        return OutsideWorker.standInFor(withEnvironment(options).command(command));
    }

    /** An agent must be a jar, but may be one that only names a class on the class path. */
    private Path writeAgent() throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().putValue("Premain-Class", Agent.class.getName());
        manifest.getMainAttributes().putValue("Can-Redefine-Classes", "true");
        manifest.getMainAttributes().putValue("Can-Retransform-Classes", "true");
        Path agent = rendezvous.folder().resolve("agent.jar");
        new JarOutputStream(Files.newOutputStream(agent), manifest).close();
        return agent;
    }

    private static Thread daemon(String name, Runnable work) {
        Thread thread = new Thread(work, name);
        thread.setDaemon(true);
        thread.start();
        return thread;
    }
}
