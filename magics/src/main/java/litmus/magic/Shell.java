package litmus.magic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import litmus.process.ProcessTree;
import litmus.session.CellError;
import litmus.session.CellFailure;
import litmus.session.Event;
import litmus.session.MagicCall;
import litmus.session.MagicContext;
import litmus.wire.Utf8Decoder;

/** Runs a command in the session's folder, with its output in the cell as it comes. */
final class Shell {
    private static final long IDLE_MILLIS = 10;

    private Shell() {}

    /** The script goes in on stdin, as an argument has a size limit and takes the locale's encoding. */
    static void runScript(String shell, String script, List<String> arguments, MagicCall call, MagicContext context)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(shell, "-c", "eval \"$(cat)\"", shell));
        command.addAll(arguments);
        run(command, script, call, context);
    }

    static void run(List<String> command, String input, MagicCall call, MagicContext context)
            throws IOException, InterruptedException {
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(context.options().directory().toFile());
        builder.environment().putAll(context.options().environment());
        Process process = ProcessTree.start(builder);
        try {
            try (OutputStream stdin = process.getOutputStream()) {
                stdin.write(input.getBytes(UTF_8));
            } catch (IOException endedEarly) {
                // Its stderr and exit status say why.
            }
            relay(process, context);
        } finally {
            ProcessTree.end(process);
        }
        if (process.exitValue() != 0) {
            throw new CellFailure(new CellError(
                    CellError.Kind.USAGE,
                    "CommandFailed",
                    "exit status " + process.exitValue(),
                    call.location(),
                    List.of()));
        }
    }

    /** Never blocks on a read, so that neither an interrupt nor a child left in the background is waited for. */
    private static void relay(Process process, MagicContext context) throws IOException, InterruptedException {
        Pipe out = new Pipe(process.getInputStream(), text -> context.show(new Event.Output(false, text)));
        Pipe err = new Pipe(process.getErrorStream(), text -> context.show(new Event.Output(true, text)));
        boolean ended = false;
        for (int moved = 0; !ended; moved = out.forward() + err.forward()) {
            if (Thread.interrupted()) {
                throw new InterruptedException();
            }
            ended = process.waitFor(moved == 0 ? IDLE_MILLIS : 0, TimeUnit.MILLISECONDS);
        }
    }

    private static final class Pipe {
        private final Utf8Decoder decoder = new Utf8Decoder();
        private final InputStream stream;
        private final Consumer<String> destination;

        Pipe(InputStream stream, Consumer<String> destination) {
            this.stream = stream;
            this.destination = destination;
        }

        /** Passes on what has arrived, but for a character that is still incomplete. */
        int forward() throws IOException {
            byte[] arrived = stream.readNBytes(stream.available());
            String text = decoder.decode(arrived, 0, arrived.length);
            if (!text.isEmpty()) {
                destination.accept(text);
            }
            return arrived.length;
        }
    }
}
