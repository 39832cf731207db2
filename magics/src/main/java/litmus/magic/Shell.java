package litmus.magic;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeoutException;
import litmus.process.Deadline;
import litmus.process.ProcessTree;
import litmus.process.Pump;
import litmus.process.Sink;
import litmus.session.CellError;
import litmus.session.CellFailure;
import litmus.session.Event;
import litmus.session.MagicCall;
import litmus.session.MagicContext;
import litmus.wire.Utf8Decoder;

/** Runs a command in the session's folder, with its output in the cell as it comes. */
final class Shell {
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
            new Pump(process).run(shown(false, context), shown(true, context), () -> false, Deadline.NEVER);
        } catch (TimeoutException e) {
            throw new IllegalStateException("There is no deadline: the cell's time limit comes as an interrupt", e);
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

    private static Sink shown(boolean isError, MagicContext context) {
        Utf8Decoder decoder = new Utf8Decoder();
        return (buffer, length) -> {
            String text = decoder.decode(buffer, 0, length);
            if (!text.isEmpty()) {
                context.show(new Event.Output(isError, text));
            }
        };
    }
}
