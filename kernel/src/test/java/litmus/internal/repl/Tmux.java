package litmus.internal.repl;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.Stream;
import litmus.internal.cli.Litmus;

/** A real terminal, on a tmux server of its own, and what its screen shows. */
final class Tmux implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private final Path folder;
    private int seen;

    /** Runs a shell command, in which {@code $LITMUS} is the launcher. The screen stays when it ends. */
    Tmux(Path folder, String command) {
        this.folder = folder;
        tmux(
                "new-session",
                "-d",
                "-x",
                "120",
                "-y",
                "400",
                "sh",
                "-c",
                "trap : INT; " + command + "; echo \"status $?\"; read unused");
    }

    /** Types the text and presses Enter. */
    Tmux enter(String text) {
        return type(text).press("Enter");
    }

    Tmux type(String text) {
        // tmux takes a last semicolon for the end of its own command.
        tmux("send-keys", "-l", "--", text.replaceFirst(";$", "\\\\;"));
        return this;
    }

    Tmux press(String... keys) {
        tmux(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
        return this;
    }

    Tmux paste(String text) {
        tmux("set-buffer", text);
        tmux("paste-buffer", "-p");
        return this;
    }

    /** Waits until the text stands on or below the line where the last one was found. */
    Tmux expect(String text) throws InterruptedException {
        Instant end = Instant.now().plus(PATIENCE);
        String screen = screen();
        for (; screen.indexOf(text, seen) < 0 && Instant.now().isBefore(end); screen = screen()) {
            Thread.sleep(50);
        }
        assertThat(screen.indexOf(text, seen))
                .as("%s in:%n%s", text, screen.strip())
                .isNotNegative();
        seen = screen.lastIndexOf('\n', screen.indexOf(text, seen)) + 1;
        return this;
    }

    Tmux awaitPrompt(int number) throws InterruptedException {
        return expect("litmus[" + number + "]>");
    }

    String screen() {
        return tmux("capture-pane", "-p", "-S", "-");
    }

    String screenWithColours() {
        return tmux("capture-pane", "-p", "-e", "-S", "-");
    }

    @Override
    public void close() {
        tmux("kill-server");
    }

    private String tmux(String... arguments) {
        Litmus.Result result = Litmus.in(folder)
                .env("LITMUS", Litmus.COMMAND.toString())
                .env("LITMUS_HISTORY", folder.resolve("history").toString())
                .env("NO_COLOR", "")
                .exec(
                        "tmux",
                        Stream.concat(Stream.of("-u", "-f", "/dev/null", "-S", "tmux.socket"), Stream.of(arguments))
                                .toArray(String[]::new));
        assertThat(result.status()).as(result.err()).isZero();
        return result.out();
    }
}
