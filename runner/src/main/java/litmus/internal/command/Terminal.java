package litmus.internal.command;

import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileSystemException;
import litmus.internal.file.FileFault;
import litmus.internal.process.ProcessTree;
import litmus.internal.report.Palette;
import litmus.internal.report.Visible;
import litmus.internal.session.CellFailure;
import picocli.CommandLine.Model.CommandSpec;

/** Where a run writes. On a terminal it keeps one line of progress, which it wipes before anything else is written. */
public final class Terminal {
    public static final String CANNOT_WRITE = "could not write to standard output.";

    private static final String WIPE = "\r\033[K";
    private static final int WIDTH = 72;

    private final PrintWriter out;
    private final PrintWriter err;
    private final boolean isInteractive;
    private boolean showsProgress;

    /** What a command does. It gives the exit status. */
    public interface Work {
        int run(Terminal terminal) throws IOException, InterruptedException;
    }

    Terminal(PrintWriter out, PrintWriter err, boolean isInteractive) {
        this.out = out;
        this.err = err;
        this.isInteractive = isInteractive;
    }

    public static Terminal of(CommandSpec command) {
        return new Terminal(
                command.commandLine().getOut(), command.commandLine().getErr(), isAttached());
    }

    /** Whether standard output is a terminal that understands escape codes. */
    @SuppressWarnings("SystemConsoleNull") // The check below covers the JDKs whose console is never null.
    public static boolean isAttached() {
        java.io.Console console = System.console();
        if (console == null || "dumb".equals(System.getenv("TERM"))) {
            return false;
        }
        try {
            return Runtime.version().feature() < 22
                    || (Boolean) java.io.Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException missing) {
            throw new LinkageError("Console.isTerminal is missing", missing);
        }
    }

    boolean supportsColour() {
        return Palette.forOutput(isInteractive) == Palette.ANSI;
    }

    public synchronized void progress(String text) {
        if (isInteractive) {
            String line = Visible.line(text);
            int end = line.offsetByCodePoints(0, Math.min(WIDTH, line.codePointCount(0, line.length())));
            out.append(WIPE).append(line, 0, end).flush();
            showsProgress = true;
        }
    }

    public synchronized void print(CharSequence text) {
        out.append(showsProgress ? WIPE : "").append(text).flush();
        showsProgress = false;
    }

    boolean hasLostOutput() {
        return out.checkError();
    }

    /** Runs a command's work and gives its exit status. If it throws a user's error, that is printed. */
    public int attempt(Work work) throws InterruptedException {
        try {
            return work.run(this);
        } catch (IOException | IllegalArgumentException | CellFailure refusal) {
            // After Ctrl-C, failures are expected and are not reported.
            return ProcessTree.isExiting() ? ExitStatus.UNUSABLE : refuse(refusal);
        }
    }

    /** Says why the command cannot go on, and gives its exit status. */
    int refuse(Exception refusal) {
        tell(
                refusal instanceof FileSystemException fault
                        ? fault.getFile() + ": " + FileFault.explain(fault)
                        : String.valueOf(refusal.getMessage()));
        return ExitStatus.UNUSABLE;
    }

    /** Prints a message on standard error. */
    public synchronized void tell(String message) {
        print("");
        err.append("litmus: ")
                .append(String.join("\n", Visible.lines(message)))
                .append('\n')
                .flush();
    }
}
