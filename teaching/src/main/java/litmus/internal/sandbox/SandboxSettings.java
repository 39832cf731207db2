package litmus.internal.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.stream.Stream;
import litmus.internal.embed.HostJvm;
import litmus.session.SessionOptions;

/**
 * How each {@link Sandbox} of a run is made.
 *
 * @param bubblewrap empty for no sandbox
 * @param session its class path, options, environment and time limits are used
 * @param data by its relative place in the working folder, each file or folder that is copied there
 * @param heapMegabytes for the user's code
 */
public record SandboxSettings(
        Optional<Bubblewrap> bubblewrap, SessionOptions session, SortedMap<String, Path> data, int heapMegabytes) {
    private static final int COMPILER_MEGABYTES = 512;
    /** What two JVMs need beside their heaps. */
    private static final int OVERHEAD_MEGABYTES = 512;

    /** What the code can read besides the system's own programs, the JDK and Litmus. */
    public List<Path> inputs() {
        return Stream.concat(session.classPath().stream(), data.values().stream())
                .filter(Files::exists)
                .toList();
    }

    /** For all of a box's processes together. */
    long totalMegabytes() {
        return (long) heapMegabytes + COMPILER_MEGABYTES + OVERHEAD_MEGABYTES;
    }

    List<String> guestCommand(Path socket, Path temporary) {
        List<String> command = new ArrayList<>();
        command.add(OwnFiles.jdk().resolve("bin").resolve("java").toString());
        command.addAll(HostJvm.TUNING);
        Collections.addAll(command, "-Xms64m", "-Xmx" + COMPILER_MEGABYTES + "m", "-Xlog:disable");
        Collections.addAll(command, "-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
        command.add("-Djava.io.tmpdir=" + temporary);
        command.addAll(OwnFiles.archiveOptions());
        command.addAll(OwnFiles.guestEntry());
        command.add(socket.toString());
        return command;
    }

    GuestRequest.Open opening(Path temporary) {
        Map<String, String> sources = new LinkedHashMap<>();
        data.forEach((place, source) -> sources.put(place, source.toString()));
        List<String> jvmOptions = new ArrayList<>(session.jvmOptions());
        Collections.addAll(jvmOptions, "-Xmx" + heapMegabytes + "m", "-Djava.io.tmpdir=" + temporary);
        return new GuestRequest.Open(
                sources,
                session.classPath().stream().map(Path::toString).toList(),
                session.compilerOptions(),
                jvmOptions,
                session.environment(),
                session.testTimeout().toMillis(),
                session.cellTimeout().toMillis());
    }
}
