package litmus.internal.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.locks.ReentrantLock;
import litmus.ctest.CTest;
import litmus.internal.code.CodeFacts;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningTests;
import litmus.internal.run.TestRun;
import litmus.internal.stop.ControlSignal;

/** What the user's code asks of the host and waits for: a line of input, a run of tests, or facts about code. */
final class HostCalls {
    private final Outbox outbox;
    private final BlockingQueue<Request> answers = new LinkedBlockingQueue<>();
    private final ReentrantLock asking = new ReentrantLock();

    HostCalls(Outbox outbox) {
        this.outbox = outbox;
    }

    void answer(Request answer) {
        answers.add(answer);
    }

    List<CTest> runTests(boolean dryRun, int minLevel, String regex) {
        EffectGuard.forbidInSetUp("runs tests");
        Request.TestsRan ran =
                ask(() -> outbox.post(new Reply.TestsWanted(dryRun, minLevel, regex)), Request.TestsRan.class);
        if (!ran.error().isEmpty()) {
            throw new Misuse(ran.error());
        }
        return ran.tests();
    }

    CodeFacts readCode(String name) {
        long start = System.nanoTime();
        Request.CodeRead read = ask(() -> outbox.post(new Reply.CodeWanted(name)), Request.CodeRead.class);
        TestRun run = RunningTests.current();
        if (run != null && read.wasCompiled()) {
            run.clock().discount(System.nanoTime() - start);
        }
        return read.facts().orElseThrow(() -> new Misuse(read.error()));
    }

    InputStream input() {
        return new InputStream() {
            private ByteArrayInputStream line = new ByteArrayInputStream(new byte[0]);

            @Override
            public int read() {
                return refilled().read();
            }

            @Override
            public int read(byte[] bytes, int offset, int length) {
                return length == 0 ? 0 : refilled().read(bytes, offset, length);
            }

            @Override
            public int available() {
                return line.available();
            }

            private ByteArrayInputStream refilled() {
                if (line.available() == 0) {
                    EffectGuard.forbidInSetUp("reads typed input");
                    ask(outbox::postInputWanted, Request.InputLine.class)
                            .line()
                            .ifPresent(text -> line = new ByteArrayInputStream((text + "\n").getBytes(UTF_8)));
                }
                return line;
            }
        };
    }

    private <T> T ask(Runnable question, Class<T> type) {
        try {
            asking.lockInterruptibly();
            try {
                answers.clear();
                question.run();
                Request answer;
                do {
                    answer = answers.take();
                } while (!type.isInstance(answer));
                return type.cast(answer);
            } finally {
                asking.unlock();
            }
        } catch (InterruptedException e) {
            throw new ControlSignal("interrupted while waiting for the host");
        }
    }
}
