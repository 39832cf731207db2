package litmus.internal.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import litmus.internal.process.ProcessTree;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs(OS.LINUX)
class ResourceWatchdogTest {
    private static final int PLENTY = 100_000;

    private Process process;

    /** Holds the given numbers of megabytes and threads, says so, and waits for its input to end. */
    static final class Holder {
        static byte[] memory;

        public static void main(String[] arguments) throws IOException {
            memory = new byte[Integer.parseInt(arguments[0]) << 20];
            Arrays.fill(memory, (byte) 1);
            for (int count = Integer.parseInt(arguments[1]); count > 0; count--) {
                Thread thread = new Thread(() -> {
                    while (true) {
                        LockSupport.park();
                    }
                });
                thread.setDaemon(true);
                thread.start();
            }
            System.out.println();
            System.in.readAllBytes();
        }
    }

    /** The holder is a child of the watched process, as the worker is in a sandbox. */
    private void hold(int megabytes, int threads) throws IOException {
        process = ProcessTree.start(new ProcessBuilder(
                "/bin/sh",
                "-c",
                "\"$@\"; exit",
                "sh",
                HostFiles.jdk().resolve("bin/java").toString(),
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Holder.class.getName(),
                Integer.toString(megabytes),
                Integer.toString(threads)));
        assertThat(process.getInputStream().read()).isEqualTo('\n');
    }

    @AfterEach
    void end() {
        ProcessTree.end(process);
    }

    @Test
    void aChildsMemoryCounts() throws IOException {
        hold(100, 0);

        assertThat(new ResourceWatchdog(process, 99).excess())
                .contains("It used more than 99 MB of memory, and its session was ended.");
        assertThat(new ResourceWatchdog(process, 500).excess()).isEmpty();
    }

    @Test
    void aChildsThreadsCount() throws IOException {
        hold(0, 1001);

        assertThat(new ResourceWatchdog(process, PLENTY).excess())
                .contains("It started more than 1000 threads and processes, and its session was ended.");
    }

    @Test
    void eachTimeLimitReplacesTheLastAndZeroMeansNone() throws IOException {
        hold(0, 0);
        ResourceWatchdog watchdog = new ResourceWatchdog(process, PLENTY);

        for (Duration next : List.of(Duration.ofDays(1), Duration.ZERO)) {
            watchdog.allow(Duration.ofNanos(-1));
            assertThat(watchdog.excess()).isPresent();
            watchdog.allow(next);
            assertThat(watchdog.excess()).isEmpty();
        }
    }

    @Test
    void anExcessEndsEveryProcessAndIsGivenAsTheReason() throws IOException {
        hold(0, 0);
        ProcessHandle child = process.children().findFirst().orElseThrow();
        ResourceWatchdog watchdog = new ResourceWatchdog(process, PLENTY);
        assertThat(watchdog.reason()).isEmpty();

        watchdog.allow(Duration.ofNanos(1));
        watchdog.start();

        assertThat(process.onExit()).succeedsWithin(2, TimeUnit.MINUTES);
        assertThat(child.onExit()).succeedsWithin(2, TimeUnit.MINUTES);
        assertThat(watchdog.reason()).contains("It took too long, and its session was ended.");
    }
}
