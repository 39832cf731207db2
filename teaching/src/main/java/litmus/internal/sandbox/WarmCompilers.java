package litmus.internal.sandbox;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Duration;
import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import litmus.internal.processor.AnnotationProcessors;
import litmus.session.SessionOptions;

/** The {@link WarmCompiler}s of one run of grading, of which each session borrows one. It may be used from several threads. */
public final class WarmCompilers implements AutoCloseable {
    private final Deque<WarmCompiler> idle = new ConcurrentLinkedDeque<>();
    /** A sandbox is killed when the thread that started it ends, so these threads stay until the run is over. */
    private final ExecutorService starters = new ThreadPoolExecutor(
            0, Integer.MAX_VALUE, Long.MAX_VALUE, TimeUnit.NANOSECONDS, new SynchronousQueue<>());

    /** Whether a session with these settings needs nothing of its host but compiling, as long as its cells are only Java. */
    static boolean canServe(SandboxSettings settings) {
        SessionOptions session = settings.session();
        // A processor is code. Before hidden data appears, the host must be able to end the student's programs.
        try (AnnotationProcessors processors =
                new AnnotationProcessors(session.classPath(), session.compilerOptions())) {
            return settings.bubblewrap().isPresent() && !settings.data().hasHidden() && processors.isEmpty();
        }
    }

    WarmCompiler borrow(SandboxSettings settings, Duration startLimit) throws IOException {
        WarmCompiler compiler = idle.poll();
        try {
            return compiler != null
                    ? compiler
                    : starters.submit(() -> new WarmCompiler(settings, startLimit))
                            .get();
        } catch (ExecutionException failed) {
            throw failed.getCause() instanceof IOException cause ? cause : new IOException(failed);
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("stopped.");
        }
    }

    /** One whose session went wrong in any way serves no other. */
    void giveBack(WarmCompiler compiler, boolean isSound) throws IOException {
        if (isSound && !compiler.isUsedUp()) {
            compiler.watchdog().allow(Duration.ZERO);
            idle.push(compiler);
        } else {
            compiler.end();
        }
    }

    @Override
    public void close() throws IOException {
        try {
            for (WarmCompiler compiler = idle.poll(); compiler != null; compiler = idle.poll()) {
                compiler.end();
            }
        } finally {
            starters.shutdown();
        }
    }
}
