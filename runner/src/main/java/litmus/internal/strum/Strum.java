package litmus.internal.strum;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;

/** Runs targets side by side, and reports them in order as their results come. */
public final class Strum {
    private final StrumOptions options;
    private final PrintWriter out;
    private final PrintWriter err;

    /** A file that is running. An empty {@code Optional} in {@code lines} marks the end of its log. */
    private record Job(Future<RunTotals> totals, BlockingQueue<Optional<String>> lines) {}

    public Strum(StrumOptions options, PrintWriter out, PrintWriter err) {
        this.options = options;
        this.out = out;
        this.err = err;
    }

    /** Returns the exit status: 0 if all passed, 1 if a test did not, and 2 if a file could not be run. */
    public int run(List<Path> named) throws InterruptedException {
        StrumLog log = new StrumLog(options, this::print);
        TargetFiles targets = new TargetFiles(named, log);
        RunTotals totals = targets.totals();
        ExecutorService threads = Executors.newFixedThreadPool(options.jobs());
        try {
            for (Job job :
                    targets.files().stream().map(file -> start(file, threads)).toList()) {
                totals = totals.plus(follow(job));
            }
        } finally {
            threads.shutdownNow();
        }
        if (totals.equals(RunTotals.NONE)) {
            log.line(Level.INFO, "nothing to run");
        } else {
            log.line(totals.failed() + totals.unrunFiles() > 0 ? Level.ERROR : Level.INFO, totals.toString());
        }
        return totals.exitStatus();
    }

    private Job start(Path file, ExecutorService threads) {
        BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
        TspecFileRun run = TspecFileRun.of(file, options, new StrumLog(options, line -> lines.add(Optional.of(line))));
        Future<RunTotals> totals = threads.submit(() -> {
            try {
                return run.run(() -> announceWait(file));
            } finally {
                lines.add(Optional.empty());
            }
        });
        return new Job(totals, lines);
    }

    private RunTotals follow(Job job) throws InterruptedException {
        for (Optional<String> line = job.lines.take(); line.isPresent(); line = job.lines.take()) {
            print(line.get());
        }
        try {
            return job.totals.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InterruptedException interrupted) {
                throw interrupted;
            }
            throw new IllegalStateException(e);
        }
    }

    /** Goes to standard error, because the report must not depend on what else is running. */
    private void announceWait(Path file) {
        new StrumLog(options, err::println).line(Level.INFO, file + " is waiting for another run in its folder");
        err.flush();
    }

    private void print(String line) {
        out.println(line);
        out.flush();
    }
}
