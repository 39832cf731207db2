package litmus.internal.command;

import static litmus.Litmus.CHECK;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import litmus.junit.LitmusTests;
import litmus.junit.Step;
import litmus.junit.TestOptions;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;

/** Exported classes, as they are once the code under test has gone wrong. */
class LitmusTestsTest {
    private static List<String> verdicts(Class<?> type) {
        List<String> verdicts = new ArrayList<>();
        Exported.run(type, name -> true, verdicts);
        return verdicts;
    }

    @LitmusTests
    static class LateThread {
        @Test
        void starts() {
            new Thread(() -> {
                        try {
                            // Longer than a test waits for its threads.
                            Thread.sleep(1_000);
                        } catch (InterruptedException e) {
                            return;
                        }
                        CHECK(false);
                    })
                    .start();
        }
    }

    @Test
    void aThreadThatFailsAfterTheLastTestFailsTheClass() {
        assertThat(verdicts(LateThread.class)).containsExactly("passed: starts", "error: a step");
    }

    @LitmusTests
    static class EndlessThread {
        @Test
        @TestOptions(tags = "[!timeout=1]")
        void starts() {
            Thread thread = new Thread(() -> {
                LockSupport.parkNanos(TimeUnit.HOURS.toNanos(1));
                CHECK(false);
            });
            thread.setDaemon(true);
            thread.start();
        }
    }

    @Test
    void aThreadThatCanStillReachACheckFailsTheClass() {
        assertThat(verdicts(EndlessThread.class)).containsExactly("passed: starts", "error: a step");
    }

    @LitmusTests
    static class Steps {
        static final ThreadLocal<Integer> own = new ThreadLocal<>();
        static int seen;

        @Step
        @Order(1)
        static void sets() {
            own.set(1);
        }

        @Step
        @Order(2)
        static void catchesItsFailure() {
            try {
                CHECK(false);
            } catch (AssertionError caught) {
                seen = own.get();
            }
        }

        @Test
        @Order(3)
        void sameThread() {
            CHECK(seen == 1);
        }
    }

    @Test
    void stepsShareAThreadAndCannotCatchAFailedCheck() {
        assertThat(verdicts(Steps.class)).containsExactly("passed: sameThread", "error: a step");
    }
}
