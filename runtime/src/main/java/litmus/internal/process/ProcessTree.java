package litmus.internal.process;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Ends a process together with everything that it started. */
public final class ProcessTree {
    private static final Path SETSID = Path.of("/usr/bin/setsid");
    private static final boolean HAS_GROUPS = Files.isExecutable(SETSID);
    private static final int WAIT_SECONDS = 5;

    private static final Set<Process> started = ConcurrentHashMap.newKeySet();
    private static boolean hooked;
    private static volatile boolean exiting;

    private ProcessTree() {}

    /**
     * Starts a process that ends at the latest when this JVM does. Where the system has {@code setsid} it leads a
     * process group, so that {@link #end(Process)} also reaches children whose parent has gone. It then has no
     * terminal, and a missing program shows as exit status 127.
     */
    public static synchronized Process start(ProcessBuilder builder) throws IOException {
        if (exiting) {
            throw new InterruptedIOException("Litmus is exiting");
        }
        if (!hooked) {
            Runtime.getRuntime().addShutdownHook(new Thread(ProcessTree::endAll, "litmus-end-processes"));
            hooked = true;
        }
        List<String> command = builder.command();
        List<String> grouped = new ArrayList<>(HAS_GROUPS ? List.of(SETSID.toString(), "--") : List.of());
        grouped.addAll(command);
        try {
            Process process = builder.command(grouped).start();
            started.removeIf(earlier -> !earlier.isAlive());
            started.add(process);
            return process;
        } finally {
            builder.command(command);
        }
    }

    /** Whether this JVM is exiting, in which case a process that has just ended was probably killed for that. */
    public static boolean isExiting() {
        return exiting;
    }

    /** Kills any process and its descendants, and waits for it to go. An interrupt is kept, and does not stop this. */
    public static void end(Process process) {
        if (!process.isAlive()) {
            return;
        }
        // Listed first: once a parent is dead, its children are no longer anyone's descendants.
        List<ProcessHandle> descendants = process.descendants().toList();
        if (HAS_GROUPS && started.contains(process)) {
            killGroup(process.pid());
        }
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
        await(process);
    }

    private static synchronized void endAll() {
        exiting = true;
        started.forEach(ProcessTree::end);
    }

    private static void killGroup(long leader) {
        try {
            await(new ProcessBuilder("/bin/sh", "-c", "kill -s KILL -- -" + leader)
                    .redirectOutput(Redirect.DISCARD)
                    .redirectError(Redirect.DISCARD)
                    .start());
        } catch (IOException noShell) {
            // The descendants are still killed one by one.
        }
    }

    private static void await(Process process) {
        boolean interrupted = Thread.interrupted();
        try {
            process.waitFor(WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            interrupted = true;
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
