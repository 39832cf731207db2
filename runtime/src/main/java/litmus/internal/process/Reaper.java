package litmus.internal.process;

import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * A shell that clears up after this JVM, even if that is killed outright. It reads what there is to do from a pipe, and
 * does it when the pipe closes. Windows has none.
 *
 * <p>Processes are found in two ways, as either can be left behind: by their process group, and on Linux by a mark in
 * their environment, which their own children inherit.
 */
public final class Reaper {
    private static final String NAME = "litmus-reaper";
    private static final String MARKS = "LITMUS_OWNERS";
    private static final String OWN_MARK =
            Long.toHexString(ThreadLocalRandom.current().nextLong() | Long.MIN_VALUE);
    private static final String SCRIPT = """
            trap '' HUP INT TERM
            PATH=$PATH:/usr/bin:/bin newline='
            '
            end_marked() {
                for round in 1 2 3 4 5 6 7 8 9; do
                    found=$(grep -lF "$1" /proc/[0-9]*/environ)
                    [ -n "$found" ] || return
                    for file in $found; do
                        pid=${file#/proc/}
                        kill -s KILL -- "-${pid%/*}" "${pid%/*}"
                    done
                done
            }
            while IFS= read -r line; do eval "$line"; done
            at_end
            """;

    private static final List<String> kills = new ArrayList<>();
    private static final List<String> removals = new ArrayList<>();
    private static volatile @Nullable Process shell;
    private static boolean isHooked;
    private static long marked;

    private Reaper() {}

    /** Something to do when this JVM ends, unless it is closed first. */
    public interface Task extends AutoCloseable {
        @Override
        void close();
    }

    public static Task deleteAtEnd(Path path) {
        String quoted = ShellWords.quote(path.toAbsolutePath().toString()).replace("\n", "'\"$newline\"'");
        return add(removals, "rm -rf -- " + quoted);
    }

    /** Asks the process to stop, and leaves its children to it. */
    public static void stopAtEnd(Process process) {
        addWhileAlive(process, "kill " + process.pid());
    }

    static void killGroupAtEnd(Process leader) {
        addWhileAlive(leader, killing(leader));
    }

    /** Marks an environment. What inherits it ends with this JVM, or at {@link #kill} with the mark returned. */
    static synchronized String mark(Map<String, String> environment) {
        String mark = OWN_MARK + "." + ++marked + ";";
        environment.merge(MARKS, mark, String::concat);
        if (shell == null) {
            tell(":");
        }
        return mark;
    }

    /** Starts killing the group that a process leads, and whatever has its mark. */
    static void kill(Process leader, String mark) {
        tell(killing(leader) + "; end_marked '" + mark + "'");
    }

    /** Whether it is this JVM's shell or a child of that. Unlike its name, this cannot be imitated. */
    public static boolean isOwn(ProcessHandle process) {
        Process running = shell;
        return running != null
                && (running.toHandle().equals(process)
                        || process.parent().filter(running.toHandle()::equals).isPresent());
    }

    static boolean isReaper(ProcessHandle process) {
        return process.info().commandLine().orElse("").contains(" " + NAME);
    }

    private static String killing(Process leader) {
        // Where there is no setsid it leads none, and is killed alone.
        return "kill -s KILL -- -" + leader.pid() + (leader.isAlive() ? " " + leader.pid() : "");
    }

    /** Once a process has ended, its id may be given to another. */
    private static void addWhileAlive(Process process, String command) {
        var unused = process.onExit().thenRun(add(kills, command)::close);
    }

    private static synchronized Task add(List<String> commands, String command) {
        commands.add(command);
        tell(":");
        return () -> remove(commands, command);
    }

    private static synchronized void remove(List<String> commands, String command) {
        if (commands.remove(command)) {
            tell(":");
        }
    }

    /** Each line says all that is to be done at the end, so a shell that was killed is simply replaced. */
    private static synchronized void tell(String now) {
        if (File.separatorChar == '\\') {
            return;
        }
        List<String> atEnd = new ArrayList<>(kills);
        atEnd.add("end_marked " + OWN_MARK);
        atEnd.addAll(removals);
        String line = "at_end() { " + String.join("; ", atEnd) + "; }; " + now + "\n";
        byte[] bytes = line.getBytes(Charset.forName(System.getProperty("native.encoding")));
        for (int attempt = 0; attempt < 2; attempt++) {
            try {
                Process running = shell == null ? start() : shell;
                running.getOutputStream().write(bytes);
                running.getOutputStream().flush();
                return;
            } catch (IOException gone) {
                shell = null;
            }
        }
    }

    private static Process start() throws IOException {
        // In a session of its own, so that a signal to this JVM's process group spares it.
        ProcessBuilder builder = new ProcessBuilder(
                        ProcessTree.inNewSession(List.of("/bin/sh", "-c", ": " + NAME + "\n" + SCRIPT)))
                .directory(new File("/"))
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD);
        // A Litmus that started this one must leave its reaper to finish.
        builder.environment().remove(MARKS);
        Process started = builder.start();
        shell = started;
        if (!isHooked) {
            isHooked = true;
            try {
                Runtime.getRuntime().addShutdownHook(new Thread(Reaper::finishIfIdle, NAME));
            } catch (IllegalStateException exiting) {
                // The shell then does its work just after this JVM has ended.
            }
        }
        return started;
    }

    /** After an orderly end nothing is left, not even the shell. While work goes on, it must not lose its files. */
    private static synchronized void finishIfIdle() {
        Process running = shell;
        if (running != null && kills.isEmpty() && removals.isEmpty()) {
            shell = null;
            try {
                running.getOutputStream().close();
                ProcessTree.await(running);
            } catch (IOException gone) {
                // Then there is nothing to wait for.
            }
        }
    }
}
