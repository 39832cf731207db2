package litmus.internal.remote;

import static java.util.stream.Collectors.joining;

import java.io.File;
import java.net.URI;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.javac.Exports;
import litmus.internal.process.JavaOptionVariables;
import litmus.internal.workerclient.CoverageAgent;

/** How a program that has Litmus on its class path starts a JVM that can hold sessions. */
public final class HostJvm {

    /**
     * The launcher's JVM options. They suit a host, which does many short compilations and runs none of the user's
     * code.
     */
    private static final List<String> TUNING = List.of(
            "-XX:TieredStopAtLevel=1",
            "-XX:C1MaxInlineSize=20",
            "-XX:+UseSerialGC",
            "-Xss8m",
            "-Dfile.encoding=UTF-8",
            // Lombok would otherwise have the JVM warn of it.
            "-Dsun.misc.unsafe.memory.access=allow");

    private HostJvm() {}

    /** The start of a command for a host on this JVM's own JDK. */
    public static List<String> java() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Stream.concat(Stream.of(java), TUNING.stream()).toList();
    }

    /** Prepares a JVM that runs a {@link SessionServer}. */
    public static ProcessBuilder server(Path socket) {
        return server(socket, ownClassPath());
    }

    /** The same, on a class path that has Litmus and its libraries. */
    public static ProcessBuilder server(Path socket, List<Path> litmus) {
        List<String> command = new ArrayList<>(java());
        command.addAll(Exports.HOST_OPTIONS);
        command.addAll(CoverageAgent.jvmOptions());
        // The JVM's own messages would otherwise go to stdout, which an embedding program discards.
        Collections.addAll(command, "-XX:+DisplayVMOutputToStderr", "-Xlog:disable");
        Collections.addAll(command, "-cp", joined(litmus), SessionServer.class.getName(), socket.toString());
        ProcessBuilder builder = new ProcessBuilder(command);
        JavaOptionVariables.hideIn(builder.environment());
        return builder;
    }

    /** Build tools load Litmus in a class loader of their own. */
    public static List<Path> ownClassPath() {
        Stream<File> entries = HostJvm.class.getClassLoader() instanceof URLClassLoader loader
                ? Stream.of(loader.getURLs())
                        .map(url -> new File(URI.create(url.toString().replace(" ", "%20"))))
                : Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                        .map(File::new);
        return entries.map(File::getAbsoluteFile).map(File::toPath).toList();
    }

    public static String joined(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(joining(File.pathSeparator));
    }
}
