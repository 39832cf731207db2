package litmus.internal.tspec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@Timeout(60)
@EnabledOnOs(value = OS.LINUX, disabledReason = "It reads process states from /proc.")
class ProcessesTest extends Specs {
    /** Starts a child, an orphan, and a child that leaves the process group. */
    private static final String FAMILY = "sleep 600 & echo $! >> pids; (sleep 600 & echo $! >> pids);"
            + " setsid sleep 600 & echo $! $$ >> pids; echo started; touch ready; wait";

    private List<String> pids() throws IOException {
        return List.of(Files.readString(folder.resolve("pids")).strip().split("\\s+"));
    }

    /** A dead orphan stays listed until something collects it, which in a container may be never. */
    private static boolean isRunning(String pid) {
        try {
            return !Files.readString(Path.of("/proc", pid, "stat")).contains(") Z ");
        } catch (IOException gone) {
            return false;
        }
    }

    private void awaitTheFamilysEnd() throws Exception {
        assertThat(pids()).hasSize(4);
        while (pids().stream().anyMatch(ProcessesTest::isRunning)) {
            Thread.sleep(10);
        }
        Files.delete(folder.resolve("pids"));
        Files.delete(folder.resolve("ready"));
    }

    @Test
    void aTimeOutEndsTheWholeTree() throws Exception {
        for (String spec : List.of(script(FAMILY) + ":int timeout 2", ":int timeout 2\n:test t\n$ " + FAMILY)) {
            assertThat(report(spec)).startsWith("ERROR").contains("timed out after 2 s", "| started");
            awaitTheFamilysEnd();
        }
    }

    @Test
    void anInterruptEndsTheWholeTree() throws Exception {
        for (String spec : List.of(script(FAMILY), "$ " + FAMILY)) {
            FutureTask<TestResult> running = new FutureTask<>(() -> run(spec));
            Thread thread = new Thread(running);
            thread.start();
            while (!Files.exists(folder.resolve("ready"))) {
                Thread.sleep(10);
            }
            thread.interrupt();
            assertThatThrownBy(running::get).hasCauseInstanceOf(InterruptedException.class);
            awaitTheFamilysEnd();
        }
    }

    @Test
    void aBackgroundChildThatHoldsTheOutputDoesNotHangTheRun() throws Exception {
        String background = "sleep 600 & echo $! >> pids; echo done";
        try {
            assertThat(report(script(background) + blob(":blob stdout", "done\n") + "$ " + background + "\ndone"))
                    .startsWith("PASS");
            assertThat(pids()).hasSize(2).allMatch(ProcessesTest::isRunning);
        } finally {
            pids().forEach(pid -> ProcessHandle.of(Long.parseLong(pid)).ifPresent(ProcessHandle::destroy));
        }
    }

    @Test
    void norDoesOneThatFloodsIt() throws Exception {
        assertThat(report(script("yes & sleep 0.1") + blob(":blob stdout_contains", "") + "$ yes & sleep 0.1\n..."))
                .startsWith("PASS");
    }

    @Test
    void endlessOutputStillTimesOut() throws Exception {
        assertThat(report("$ yes\n...\nn\n:int timeout 1")).contains("timed out after 1 s", "bytes left out");
    }
}
