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

    /** A file that is running. An empty line stands for its end. */
    private record Job(Future<RunTotals> tally, BlockingQueue<Optional<String>> lines) {}

    public Strum(StrumOptions options, PrintWriter out, PrintWriter err) {
        this.options = options;
        this.out = out;
        this.err = err;
    }

    /** Returns the exit status: 0 if all passed, 1 if a test did not, and 2 if a file could not be run. */
    public int run(List<Path> named) throws InterruptedException {
        Log log = new Log(options, this::print);
        TargetFiles targets = new TargetFiles(named, log);
        RunTotals tally = targets.tally();
        ExecutorService threads = Executors.newFixedThreadPool(options.jobs());
        try {
            for (Job job :
                    targets.files().stream().map(file -> start(file, threads)).toList()) {
                tally = tally.plus(follow(job));
            }
        } finally {
            threads.shutdownNow();
        }
        if (tally.equals(RunTotals.NONE)) {
            log.line(Level.INFO, "nothing to run");
        } else {
            log.line(tally.failed() + tally.unrunFiles() > 0 ? Level.ERROR : Level.INFO, tally.toString());
        }
        return tally.exitStatus();
    }

    private Job start(Path file, ExecutorService threads) {
        BlockingQueue<Optional<String>> lines = new LinkedBlockingQueue<>();
        TspecFileRun run = TspecFileRun.of(file, options, new Log(options, line -> lines.add(Optional.of(line))));
        Future<RunTotals> tally = threads.submit(() -> {
            try {
                return run.run(() -> announceWait(file));
            } finally {
                lines.add(Optional.empty());
            }
        });
        return new Job(tally, lines);
    }

    private RunTotals follow(Job job) throws InterruptedException {
        for (Optional<String> line = job.lines.take(); line.isPresent(); line = job.lines.take()) {
            print(line.get());
        }
        try {
            return job.tally.get();
        } catch (ExecutionException e) {
            if (e.getCause() instanceof InterruptedException interrupted) {
                throw interrupted;
            }
            throw new IllegalStateException(e);
        }
    }

    /** Not part of the report, which must not depend on what else is running. */
    private void announceWait(Path file) {
        new Log(options, err::println).line(Level.INFO, file + " is waiting for another run in its folder");
        err.flush();
    }

    private void print(String line) {
        out.println(line);
        out.flush();
    }
}
