package litmus.internal.tspec;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import litmus.result.TestResult;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SideEffectsTest extends Specs {
    private static final String IS_EMPTY = "$ ls -A .side_effects/";

    @TempDir
    Path outside;

    @Test
    void linksInsideAreRemovedAndNotFollowed() throws Exception {
        Path precious = Files.writeString(outside.resolve("precious"), "kept");
        Path inner = Files.createDirectories(folder.resolve(".side_effects/inner"));
        Files.createSymbolicLink(inner.resolve("folder"), outside);
        Files.createSymbolicLink(inner.resolve("file"), precious);
        Files.createSymbolicLink(inner.resolve("parent"), folder);
        Files.createSymbolicLink(inner.resolve("broken"), outside.resolve("none"));
        Files.createLink(inner.resolve("hard"), precious);
        Files.setPosixFilePermissions(inner, Set.of());
        Path neighbour = Files.writeString(folder.resolve("neighbour"), "kept");

        assertThat(report(IS_EMPTY)).startsWith("PASS");
        assertThat(precious).hasContent("kept");
        assertThat(neighbour).hasContent("kept");
    }

    @Test
    void aLinkInItsPlaceIsReplaced() throws Exception {
        Files.writeString(outside.resolve("precious"), "kept");
        Files.createSymbolicLink(folder.resolve(".side_effects"), outside);

        assertThat(report(IS_EMPTY + "\n$ touch .side_effects/new")).startsWith("PASS");
        assertThat(outside.toFile().list()).containsExactly("precious");
    }

    @Test
    void itIsEmptiedForEachSpecAndEachRoundUnlessKept() throws Exception {
        try (SpecRunner runner = new SpecRunner(CommandSettings.in(folder))) {
            String append = "$ echo x >> .side_effects/f; cat .side_effects/f\n";
            List<CommandTest> first = runner.tests(parse(append + "x\n:test two\n" + append + "x\nx"), false);
            CommandTest kept = runner.tests(parse(append + "x\nx\nx"), true).get(0);
            CommandTest fresh = runner.tests(parse(IS_EMPTY), false).get(0);
            for (CommandTest test :
                    List.of(first.get(0), first.get(1), kept, first.get(0), first.get(1), kept, fresh)) {
                assertThat(table(test.run())).startsWith("PASS");
            }
        }
    }

    @Test
    void keepingDoesNotShowAnOldRunsFilesWhenTheSpecBeforeIsLeftOut() throws Exception {
        run("$ touch .side_effects/old");
        try (SpecRunner runner = new SpecRunner(CommandSettings.in(folder))) {
            assertThat(runner.tests(parse("$ true"), false)).hasSize(1);
            assertThat(table(runner.tests(parse(IS_EMPTY), true).get(0).run())).startsWith("PASS");
        }
    }

    @Test
    @Timeout(60)
    void runsThatShareAFolderTakeTurns() throws Exception {
        CountDownLatch waiting = new CountDownLatch(1);
        Path alias = Files.createSymbolicLink(folder.resolve("alias"), folder);
        try (SpecRunner second = new SpecRunner(CommandSettings.in(alias), waiting::countDown)) {
            FutureTask<TestResult> later =
                    new FutureTask<>(second.tests(parse(IS_EMPTY), false).get(0)::run);
            try (SpecRunner first = new SpecRunner(CommandSettings.in(folder))) {
                first.tests(parse("$ touch .side_effects/mine"), false).get(0).run();
                new Thread(later).start();
                waiting.await();
                assertThat(folder.resolve(".side_effects/mine")).exists();
            }
            assertThat(table(later.get())).startsWith("PASS");
        }
    }
}
