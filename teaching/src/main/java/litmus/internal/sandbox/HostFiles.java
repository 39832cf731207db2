package litmus.internal.sandbox;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.javac.Exports;
import litmus.internal.remote.SessionServer;
import litmus.internal.workerclient.ClassDataArchive;

/** The files that this JVM runs on, and that a sandbox therefore needs. */
final class HostFiles {
    private static final Pattern SHARED_LIBRARY = Pattern.compile("(?m) (/.*)/[^/\\n]+\\.so[.\\d]*$");

    private HostFiles() {}

    static Path jdk() {
        return Path.of(System.getProperty("java.home"));
    }

    static List<Path> classPath() {
        return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> !entry.isEmpty())
                .map(entry -> Path.of(entry).toAbsolutePath())
                .toList();
    }

    /** The options that start a sandbox's server, and its worker, on the launcher's class-data archives. */
    static List<String> archiveOptions() {
        List<String> options = new ArrayList<>();
        ClassDataArchive.stem().ifPresent(stem -> {
            options.addAll(ClassDataArchive.ofHost(stem).jvmOptions());
            options.add("-D" + ClassDataArchive.PROPERTY + "=" + stem);
        });
        return options;
    }

    /** The words that start a {@link SessionServer}. The launcher's archive fits only a JVM that is started from its jar. */
    static List<String> serverEntry() {
        String classPath = classPath().stream().map(Path::toString).collect(joining(File.pathSeparator));
        if (ClassDataArchive.stem().isPresent()) {
            return List.of("-jar", classPath, SessionServer.COMMAND);
        }
        return Stream.concat(Exports.HOST_OPTIONS.stream(), Stream.of("-cp", classPath, SessionServer.class.getName()))
                .toList();
    }

    /** Every path that the JDK and Litmus need in order to run. Works only on Linux. */
    static Set<Path> all() throws IOException {
        Set<Path> paths = new TreeSet<>(List.of(jdk()));
        List<Path> classPath = classPath();
        // A lone jar's manifest names the others, which lie beside it.
        paths.addAll(
                classPath.size() == 1 ? List.of(requireNonNull(classPath.get(0).getParent())) : classPath);
        ClassDataArchive.stem().map(Path::getParent).ifPresent(paths::add);
        // Debian's JDK links to its settings in /etc, and conda's is built on the libraries of its prefix.
        try (Stream<Path> files = Files.walk(jdk())) {
            for (Path link : files.filter(Files::isSymbolicLink).toList()) {
                paths.add(link.resolveSibling(Files.readSymbolicLink(link)).normalize());
            }
        }
        SHARED_LIBRARY
                .matcher(Files.readString(Path.of("/proc/self/maps")))
                .results()
                .forEach(library -> paths.add(Path.of(library.group(1))));
        paths.removeIf(Files::notExists);
        return paths;
    }
}
