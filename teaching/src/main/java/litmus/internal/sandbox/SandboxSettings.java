package litmus.internal.sandbox;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.remote.HostJvm;
import litmus.internal.workerclient.Isolation;
import litmus.session.SessionOptions;

/**
 * How each {@link Sandbox} of a run is made.
 *
 * @param bubblewrap empty for no sandbox
 * @param session its class path, options, environment and time limits are used
 * @param heapMegabytes for the user's code
 */
public record SandboxSettings(
        Optional<Bubblewrap> bubblewrap,
        SessionOptions session,
        GradingData data,
        int heapMegabytes,
        StudentRights rights,
        WarmCompilers compilers) {
    private static final int COMPILER_MEGABYTES = 512;
    /** What two JVMs need beside their heaps. */
    private static final int OVERHEAD_MEGABYTES = 512;

    /** What a session may use on top of the heap of the user's code. */
    public static final int MEGABYTES_BESIDE_HEAP = COMPILER_MEGABYTES + OVERHEAD_MEGABYTES;

    /** What the code can read besides the system's own programs, the JDK and Litmus. */
    public List<Path> inputs() {
        return Stream.concat(session.classPath().stream(), data.shown().values().stream())
                .filter(Files::exists)
                .toList();
    }

    public SandboxSettings with(StudentRights others) {
        return new SandboxSettings(bubblewrap, session, data, heapMegabytes, others, compilers);
    }

    public SandboxSettings withoutHiddenData() {
        return new SandboxSettings(
                bubblewrap, session, new GradingData(data.shown(), new TreeMap<>()), heapMegabytes, rights, compilers);
    }

    Isolation.Rules isolation() {
        Map<String, String> sources = new TreeMap<>();
        data.shown().forEach((place, source) -> sources.put(place, source.toString()));
        return new Isolation.Rules(
                rights.sharedNames(),
                sources,
                data.hasHidden(),
                bubblewrap.isPresent(),
                rights.permits(),
                rights.isLearning(),
                rights.writesTests());
    }

    /** For all of a sandbox's processes together. */
    long totalMegabytes() {
        return (long) workerMegabytes() + MEGABYTES_BESIDE_HEAP;
    }

    /** For a sandbox that holds no compiler. */
    long megabytesWithoutCompiler() {
        return totalMegabytes() - COMPILER_MEGABYTES;
    }

    List<String> serverCommand(Path socket, Path temporary) {
        List<String> command = new ArrayList<>(HostJvm.java());
        Collections.addAll(command, "-Xms64m", "-Xmx" + COMPILER_MEGABYTES + "m", "-Xlog:disable");
        Collections.addAll(command, "-XX:+DisableAttachMechanism", "-XX:-UsePerfData");
        command.add("-Djava.io.tmpdir=" + temporary);
        command.addAll(HostFiles.archiveOptions());
        command.addAll(HostFiles.serverEntry());
        command.add(socket.toString());
        return command;
    }

    /** Tests run only when the grader asks for them. */
    SessionOptions sessionOptions(Path temporary) {
        return SessionOptions.builder()
                .audience(SessionOptions.Audience.HEADLESS)
                .mode(SessionOptions.Mode.DEFERRED)
                .classPath(session.classPath())
                .compilerOptions(session.compilerOptions())
                .jvmOptions(session.jvmOptions())
                .jvmOptions(List.of("-Xmx" + workerMegabytes() + "m", "-Djava.io.tmpdir=" + temporary))
                .jvmOptions(Isolation.JVM_OPTIONS)
                .environment(session.environment())
                .testTimeout(session.testTimeout())
                .cellTimeout(session.cellTimeout())
                .build();
    }

    /** The worker keeps the hidden data, to put it back. */
    private int workerMegabytes() {
        return heapMegabytes + (int) (data.hiddenBytes() >> 20);
    }
}
