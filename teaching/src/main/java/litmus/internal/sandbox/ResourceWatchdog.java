package litmus.internal.sandbox;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.process.ProcessTree;

/** Ends a sandbox that takes too long, or whose processes together take too much. A JVM's own limits cover only its heap. */
final class ResourceWatchdog {
    private static final long ROUND_MILLIS = 200;
    private static final int MAX_THREADS = 1000;

    private final Process process;
    private final long megabytes;
    private volatile Optional<Long> deadline = Optional.empty();
    private volatile Optional<String> reason = Optional.empty();

    ResourceWatchdog(Process process, long megabytes) {
        this.process = process;
        this.megabytes = megabytes;
    }

    void start() {
        Thread thread = new Thread(this::watch, "litmus-watchdog");
        thread.setDaemon(true);
        thread.start();
    }

    /** Sets the time limit, counted from now. Zero means no limit. */
    void allow(Duration limit) {
        deadline = limit.isZero() ? Optional.empty() : Optional.of(System.nanoTime() + limit.toNanos());
    }

    /** Why it ended the sandbox, if it did. */
    Optional<String> reason() {
        return reason;
    }

    private void watch() {
        try {
            Optional<String> earlier = Optional.empty();
            while (!process.waitFor(ROUND_MILLIS, TimeUnit.MILLISECONDS)) {
                Optional<String> excess = excess();
                // Twice in a row, since a child that is being started counts its parent's memory for a moment.
                if (excess.isPresent() && earlier.isPresent()) {
                    reason = excess;
                    ProcessTree.end(process);
                }
                earlier = excess;
            }
        } catch (InterruptedException stopped) {
            Thread.currentThread().interrupt();
        }
    }

    /** Which limit the processes are over at this moment, as a sentence for the student. */
    Optional<String> excess() {
        if (deadline.filter(end -> System.nanoTime() - end > 0).isPresent()) {
            return Optional.of("It took too long, and its session was ended.");
        }
        List<String> statuses = Stream.concat(Stream.of(process.toHandle()), process.descendants())
                .map(ResourceWatchdog::status)
                .toList();
        if (sum(statuses, "RssAnon") + sum(statuses, "RssShmem") > megabytes * 1024) {
            return Optional.of("It used more than " + megabytes + " MB of memory, and its session was ended.");
        }
        return sum(statuses, "Threads") > MAX_THREADS
                ? Optional.of(
                        "It started more than " + MAX_THREADS + " threads and processes, and its session was ended.")
                : Optional.empty();
    }

    private static String status(ProcessHandle process) {
        try {
            return Files.readString(
                    Path.of("/proc", Long.toString(process.pid()), "status"), StandardCharsets.ISO_8859_1);
        } catch (IOException goneOrNotLinux) {
            return "";
        }
    }

    private static long sum(List<String> statuses, String field) {
        Pattern line = Pattern.compile("\n" + field + ":\\s+(\\d+)");
        return statuses.stream()
                .flatMap(status -> line.matcher(status).results())
                .mapToLong(found -> Long.parseLong(found.group(1)))
                .sum();
    }
}
