package litmus.internal.sandbox;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.file.TemporaryPath;
import org.jspecify.annotations.Nullable;

/** Wraps a command so that it has no network, writes only to memory of its own, and sees only what it is shown. */
public final class Bubblewrap {
    static final Path WORK = Path.of("/scratch/work");
    static final Path TEMPORARY = Path.of("/scratch/tmp");

    /** What any program needs to start, and a shell for commands. Not all of /usr, where people keep their own files. */
    private static final List<String> SYSTEM = List.of(
            "/usr/bin",
            "/usr/lib",
            "/usr/lib64",
            "/usr/libexec",
            "/bin",
            "/lib",
            "/lib64",
            "/etc/alternatives",
            "/etc/ld.so.cache");

    /** What Java needs to draw text. The cache saves each session from reading every font. */
    private static final List<String> FONTS =
            List.of("/etc/fonts", "/usr/share/fonts", "/usr/share/fontconfig", "/var/cache/fontconfig");

    private static final Path APPARMOR_SWITCH = Path.of("/proc/sys/kernel/apparmor_restrict_unprivileged_userns");
    private static final String APPARMOR_ADVICE = """
             AppArmor keeps it from making a user namespace, as it does by default on Ubuntu 24.04. To allow that, put this line in /etc/apparmor.d/bwrap:
                abi <abi/4.0>, profile bwrap /usr/bin/bwrap flags=(unconfined) { userns, }
            Then run: sudo apparmor_parser -r /etc/apparmor.d/bwrap
            Or, for every program until the next boot: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
            Inside a throw-away container, add --no-sandbox instead.\
            """;

    private static final String ADVICE =
            " Students' code is not run without a sandbox. Install bubblewrap 0.8 or later on"
                    + " Linux, or, inside a throw-away container, add --no-sandbox.";

    /** A process builder can pass on only the standard streams, and bubblewrap is to read three files. */
    private static final String WITH_FILES = "exec 3<\"$1\" 4<\"$2\"; shift 2; unset PWD OLDPWD; exec bwrap \"$@\"";

    private static final Path SHELL = Path.of("/bin/sh");
    private static final int NOT_FOUND = 127;

    private final List<Path> alwaysVisible;
    private @Nullable TemporaryPath linkFilter;

    private Bubblewrap(List<Path> alwaysVisible) {
        this.alwaysVisible = alwaysVisible;
    }

    /** Checks that bubblewrap works here, and throws with advice if it does not. */
    public static Bubblewrap find() throws IOException, InterruptedException {
        if (!System.getProperty("os.name").equals("Linux")) {
            throw new IOException("bubblewrap runs only on Linux." + ADVICE);
        }
        Bubblewrap found = new Bubblewrap(Stream.concat(
                        Stream.concat(SYSTEM.stream(), FONTS.stream())
                                .map(Path::of)
                                .filter(Files::exists),
                        HostFiles.all().stream())
                .toList());
        Process probe = found.wrap(List.of("/bin/sh", "-c", ":"), List.of(), List.of(), 1 << 20, true)
                .redirectErrorStream(true)
                .start();
        String output = new String(probe.getInputStream().readAllBytes(), UTF_8).strip();
        if (probe.waitFor() == NOT_FOUND) {
            throw new IOException("there is no bwrap on PATH." + ADVICE);
        }
        if (probe.exitValue() != 0) {
            throw new IOException(refusal(output, APPARMOR_SWITCH));
        }
        return found;
    }

    /** Why bubblewrap failed with this output, and what to do. Under AppArmor it fails at one of its first two steps. */
    static String refusal(String output, Path apparmorSwitch) throws IOException {
        boolean isAppArmor = Files.isReadable(apparmorSwitch)
                ? Files.readAllLines(apparmorSwitch).contains("1")
                : output.contains("setting up uid map: Permission denied")
                        || output.contains("RTM_NEWADDR: Operation not permitted");
        return "bubblewrap cannot run here (" + output + ")." + (isAppArmor ? APPARMOR_ADVICE : ADVICE);
    }

    /** What every sandbox sees: the system's programs, libraries and fonts, the JDK and Litmus. */
    public List<Path> alwaysVisible() {
        return alwaysVisible;
    }

    /** A folder of the grader's, at another place in a sandbox. */
    record Mount(Path folder, Path place, boolean isWritable) {}

    ProcessBuilder wrap(
            List<String> command, List<Path> shown, List<Mount> mounts, long scratchBytes, boolean allowsLinks)
            throws IOException {
        Path java = HostFiles.jdk().resolve("bin/java");
        List<String> words = new ArrayList<>(List.of(SHELL.toString(), "-c", WITH_FILES, "sh", SHELL.toString()));
        Collections.addAll(words, allowsLinks ? "/dev/null" : linkFilter().toString());
        Collections.addAll(words, "--unshare-all", "--unshare-user", "--disable-userns");
        Collections.addAll(words, "--uid", "1000", "--gid", "1000", "--cap-drop", "ALL", "--hostname", "localhost");
        Collections.addAll(words, "--die-with-parent", "--new-session", "--clearenv");
        Map.of(
                        "PATH", HostFiles.jdk().resolve("bin") + ":/usr/bin:/bin",
                        "JAVA_HOME", HostFiles.jdk().toString(),
                        "HOME", WORK.toString(),
                        "TMPDIR", TEMPORARY.toString(),
                        "LC_ALL", "C.UTF-8")
                .forEach((name, value) -> Collections.addAll(words, "--setenv", name, value));
        Collections.addAll(words, "--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--remount-ro", "/dev");
        Collections.addAll(words, "--size", Long.toString(scratchBytes), "--tmpfs", "/scratch");
        Collections.addAll(words, "--dir", WORK.toString(), "--dir", TEMPORARY.toString());
        List<Path> bound = new ArrayList<>();
        for (Path path :
                Stream.concat(alwaysVisible.stream(), shown.stream()).sorted().toList()) {
            if (bound.stream().noneMatch(path::startsWith)) {
                bound.add(path);
                Collections.addAll(words, "--ro-bind", path.toString(), path.toString());
            }
        }
        for (Mount mount : mounts) {
            Collections.addAll(
                    words,
                    mount.isWritable() ? "--bind" : "--ro-bind",
                    mount.folder().toString(),
                    mount.place().toString());
        }
        // Linux lets no other process trace one whose program it may not read, nor open its memory, sockets or pipes.
        Collections.addAll(words, "--perms", "0111", "--ro-bind-data", "0", java.toString());
        Collections.addAll(
                words, "--perms", "0111", "--ro-bind-data", "3", targetOf(SHELL).toString());
        if (!allowsLinks) {
            Collections.addAll(words, "--seccomp", "4");
        }
        Collections.addAll(words, "--remount-ro", "/", "--chdir", WORK.toString(), "--");
        words.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(words).redirectInput(java.toFile());
        // Inside, bwrap is process 1, whose environment stays readable after --clearenv.
        builder.environment().keySet().retainAll(Set.of("PATH"));
        return builder;
    }

    private synchronized Path linkFilter() throws IOException {
        if (linkFilter == null) {
            byte[] program = LinkFilter.program();
            linkFilter = TemporaryPath.fileIn(TemporaryPath.systemFolder(), ".bpf");
            Files.write(linkFilter.path(), program);
        }
        return linkFilter.path();
    }

    /** Unlike a real path, this keeps {@code /bin}, which is a folder of its own in the sandbox. */
    private static Path targetOf(Path file) throws IOException {
        return Files.isSymbolicLink(file)
                ? targetOf(file.resolveSibling(Files.readSymbolicLink(file)).normalize())
                : file;
    }
}
