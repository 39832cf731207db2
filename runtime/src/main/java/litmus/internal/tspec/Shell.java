package litmus.internal.tspec;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.process.ByteSink;
import litmus.internal.process.Deadline;
import litmus.internal.process.OutputPump;
import litmus.internal.process.ProcessTree;
import litmus.internal.process.ShellWords;
import litmus.internal.process.WindowsPrograms;
import litmus.internal.tspec.syntax.Bytes;

/**
 * The shell that one test's shorthand commands share. Scripts go to its input, their two streams come back as one
 * on its output, and each exit status comes on its own error stream, where no output can pass for it.
 */
final class Shell {
    /**
     * Matches the line that reports an exit status. Traces from {@code set -x} share the stream, but never start like
     * this.
     */
    private static final Pattern STATUS = Pattern.compile("\nlitmus-status=(\\d+)\n");

    private static final int KEPT_CHARACTERS = 64;

    private final Process process;
    private final OutputPump pump;
    private String unmatchedTail = "";
    private int status;

    Shell(CommandSettings settings) throws IOException {
        String program = Files.isExecutable(Path.of("/bin/sh")) ? "/bin/sh" : WindowsPrograms.shell("sh");
        process = ProcessTree.start(settings.process(List.of(program)));
        pump = new OutputPump(process);
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Returns the script's exit status, which is the shell's own if the script ended it. */
    int run(Bytes script, ByteSink output, Deadline deadline)
            throws IOException, InterruptedException, TimeoutException {
        // "command" keeps a syntax error from ending the shell, and the user's functions from replacing printf.
        String request = "command eval " + ShellWords.quote(script.octets()) + " </dev/null 2>&1;"
                + " command printf '\\nlitmus-status=%s\\n' \"$?\" >&2\n";
        status = -1;
        process.getOutputStream().write(new Bytes(request).array());
        process.getOutputStream().flush();
        pump.run(output, this::readStatus, () -> status >= 0, deadline);
        return status >= 0 ? status : process.exitValue();
    }

    /** Ends its input, and waits while it runs its EXIT trap. */
    void finish(Deadline deadline) throws IOException, InterruptedException, TimeoutException {
        if (process.isAlive()) {
            process.getOutputStream().close();
            pump.run((buffer, length) -> {}, (buffer, length) -> {}, () -> false, deadline);
        }
    }

    void kill() {
        ProcessTree.end(process);
    }

    private void readStatus(byte[] buffer, int length) {
        String received = unmatchedTail + new String(buffer, 0, length, StandardCharsets.ISO_8859_1);
        Matcher line = STATUS.matcher(received);
        if (line.find()) {
            status = Integer.parseInt(line.group(1));
            received = "";
        }
        unmatchedTail = received.substring(Math.max(0, received.length() - KEPT_CHARACTERS));
    }
}
