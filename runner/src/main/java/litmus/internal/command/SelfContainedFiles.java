package litmus.internal.command;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.Stream;
import litmus.internal.headless.Jobs;
import litmus.internal.headless.RunOptions;
import litmus.internal.setup.EnvironmentSettings;
import litmus.internal.workerclient.NeedsOwnWorker;
import litmus.internal.workerclient.SharedWorker;
import litmus.internal.workerclient.WorkerTurn;
import litmus.session.SessionOptions;

/**
 * Runs the files that touch nothing outside themselves before the others, side by side and in shared workers. Only running a
 * file shows whether it is one. If it is not, it is stopped before it has had any effect, and is left to run in its turn.
 */
final class SelfContainedFiles {
    private static final int MOST_SIDE_BY_SIDE = 8;
    /** The least memory that each file which is being compiled should have in this JVM. */
    private static final long BYTES_FOR_EACH = 200L << 20;

    private final Map<Path, Early> ran = new ConcurrentHashMap<>();

    private record Early(FileRun run, List<Object> version) {}

    /** As many as there are cores, if there is the memory. */
    static int usualJobs() {
        long byMemory = Math.max(1, Runtime.getRuntime().maxMemory() / BYTES_FOR_EACH);
        return (int) Math.min(
                byMemory, Math.min(MOST_SIDE_BY_SIDE, Runtime.getRuntime().availableProcessors()));
    }

    static boolean suit(RunOptions options) {
        SessionOptions.Builder session = options.sessionIn(Path.of(""));
        EnvironmentSettings.fromEnvironment().applyTo(session);
        return SharedWorker.suits(session.build());
    }

    void run(List<Path> notebooks, int jobs, FileSchedule.Runner runner) throws InterruptedException {
        int count = Math.min(jobs, notebooks.size());
        // This JVM has the limit that an ordinary worker has. All the shared ones together stay within it.
        long heapBytes =
                Math.max(32L << 20, Math.min(1L << 30, Runtime.getRuntime().maxMemory() / Math.max(2, count)));
        List<SharedWorker> workers =
                Stream.generate(() -> new SharedWorker(heapBytes)).limit(count).toList();
        BlockingQueue<SharedWorker> idle = new LinkedBlockingQueue<>(workers);
        try {
            var unused = Jobs.map(notebooks, count, file -> {
                SharedWorker worker = idle.take();
                try {
                    attempt(file, worker.nextTurn(), runner);
                    return file;
                } finally {
                    idle.add(worker);
                }
            });
        } finally {
            workers.forEach(SharedWorker::close);
        }
    }

    boolean hasRun(Path file) {
        return ran.containsKey(file);
    }

    /** Empty if the file has yet to run, or if one of the files before it has rewritten it. */
    Optional<FileRun> runOf(Path file) {
        return Optional.ofNullable(ran.get(file))
                .filter(early -> early.version().equals(versionOf(file)))
                .map(Early::run);
    }

    private void attempt(Path file, WorkerTurn turn, FileSchedule.Runner runner) throws InterruptedException {
        List<Object> version = versionOf(file);
        try {
            FileRun run = runner.run(file, turn);
            turn.confirm();
            ran.put(file, new Early(run, version));
        } catch (NeedsOwnWorker notSelfContained) {
            // It runs in its turn.
        }
    }

    private static List<Object> versionOf(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return List.of(attributes.size(), attributes.lastModifiedTime());
        } catch (IOException missing) {
            return List.of();
        }
    }
}
