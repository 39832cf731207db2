package litmus.tspec;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.process.Deadline;
import litmus.process.ProcessTree;
import litmus.process.Pump;
import litmus.process.Sink;
import litmus.tspec.syntax.Bytes;

/**
 * The shell that one test's shorthand commands share. Scripts go to its input, their two streams come back as one
 * on its output, and each exit status comes on its own error stream, where no output can pass for it.
 */
final class Shell {
    private static final String PROGRAM = Files.isExecutable(Path.of("/bin/sh")) ? "/bin/sh" : "sh";
    /** The shell's traces share the stream, but each of those starts with a prompt or a command. */
    private static final Pattern STATUS = Pattern.compile("\nlitmus-status=(\\d+)\n");

    private static final int KEPT_CHARACTERS = 64;

    private final Process process;
    private final Pump pump;
    private volatile int status;

    Shell(Settings settings) throws IOException {
        process = ProcessTree.start(settings.process(List.of(PROGRAM)));
        pump = new Pump(process);
        Thread reader = new Thread(this::readStatuses, "litmus-shell-status");
        reader.setDaemon(true);
        reader.start();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns the script's exit status, which is the shell's own if the script ended it. */
    int run(Bytes script, Sink output, Deadline deadline) throws IOException, InterruptedException, TimeoutException {
        // "command" keeps a syntax error from ending the shell, and the user's functions from replacing printf.
        String request = "command eval '" + script.octets().replace("'", "'\\''") + "' </dev/null 2>&1;"
                + " command printf '\\nlitmus-status=%s\\n' \"$?\" >&2\n";
        status = -1;
        process.getOutputStream().write(new Bytes(request).array());
        process.getOutputStream().flush();
        pump.runUntil(() -> status >= 0, output, deadline);
        return status >= 0 ? status : process.exitValue();
    }

    /** Ends its input, and waits while it runs its EXIT trap. */
    void finish(Deadline deadline) throws IOException, InterruptedException, TimeoutException {
        if (process.isAlive()) {
            process.getOutputStream().close();
            pump.runUntil(() -> false, Sink.NOWHERE, deadline);
        }
    }

    void kill() {
        ProcessTree.end(process);
    }

    /** A blocking read hears of a command's end at once, where the pump would first finish its pause. */
    private void readStatuses() {
        byte[] buffer = new byte[1 << 12];
        String said = "";
        try (InputStream stderr = process.getErrorStream()) {
            for (int length = stderr.read(buffer); length >= 0; length = stderr.read(buffer)) {
                said += new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
                Matcher line = STATUS.matcher(said);
                if (line.find()) {
                    status = Integer.parseInt(line.group(1));
                    pump.wake();
                    said = "";
                }
                said = said.substring(Math.max(0, said.length() - KEPT_CHARACTERS));
            }
        } catch (IOException closed) {
            // The shell has ended, which the pump sees for itself.
        }
        pump.wake();
    }
}
