package litmus.internal.workerclient;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import litmus.internal.wire.Wire;

/** The options that Litmus chooses for a worker. Each gives way to what the user has chosen. */
final class WorkerJvmOptions {
    private static final String COLLECTOR = "-XX:\\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC";
    private static final String HEAP_SIZE = "-Xm[sxn].*|-XX:(\\w*(HeapSize|NewSize|RAM\\w*)=.*|\\+AggressiveHeap)";
    /** An archive needs the JVM's log turned off, which would undo the user's logging. */
    private static final String SHARING_OR_LOGGING =
            "-(Xshare|Xlog|verbose).*|-XX:[+-]?\\w*(Shared|Archive|AOT|DumpLoadedClassList|PrintGC).*";

    private final List<String> usersOptions;

    /** @param usersOptions from all sources, with those that override others last */
    WorkerJvmOptions(List<String> usersOptions) {
        this.usersOptions = usersOptions;
    }

    /** The worker's options, with the user's own for the command line among them. */
    List<String> around(List<String> commandLine) {
        List<String> options = new ArrayList<>();
        addUnless("-Dfile\\.encoding=.*", options, "-Dfile.encoding=UTF-8");
        addUnless(HEAP_SIZE, options, "-Xms16m");
        addUnless(COLLECTOR + "|-XX:\\+AggressiveHeap", options, "-XX:+UseSerialGC");
        addUnless("-XX:\\+UsePerfData", options, "-XX:-UsePerfData");
        Collections.addAll(
                options,
                "-XX:-OmitStackTraceInFastThrow",
                // Without these a counted loop would put off being stopped.
                "-XX:+UseCountedLoopSafepoints",
                "-XX:LoopStripMiningIter=1000",
                // Inlining Wire's recursion would keep the JIT from the user's code for a third of a second.
                "-XX:CompileCommand=quiet",
                "-XX:CompileCommand=dontinline," + Wire.class.getName() + "::*");
        // The JIT would spend longer on what runs once for each test than that ever takes. Hot code is soon past these.
        if (matching("-XX:[+-]?Tier.*").isEmpty()) {
            Collections.addAll(
                    options,
                    "-XX:Tier3InvocationThreshold=1000",
                    "-XX:Tier3MinInvocationThreshold=500",
                    "-XX:Tier3CompileThreshold=10000",
                    "-XX:Tier4InvocationThreshold=100000",
                    "-XX:Tier4MinInvocationThreshold=12000",
                    "-XX:Tier4CompileThreshold=300000");
        }
        silenceWarnings(options);
        if (matching(SHARING_OR_LOGGING).isEmpty()) {
            ClassDataArchive.stem()
                    .map(ClassDataArchive::ofWorker)
                    .ifPresent(archive -> options.addAll(archive.jvmOptions()));
        }
        options.addAll(commandLine);
        // A JVM with an agent refuses to start if it is to write an archive.
        if (!matching("-XX:ArchiveClassesAtExit=.+").isEmpty()) {
            options.add("-XX:ArchiveClassesAtExit=");
        }
        if (!matching("-XX:\\+AutoCreateSharedArchive").isEmpty()) {
            Collections.addAll(options, "-XX:-AutoCreateSharedArchive", "-Xlog:cds=off");
        }
        // The JVM refuses two collectors, where with any other option the last one wins.
        List<String> collectors = matching(COLLECTOR);
        for (String collector : collectors) {
            if (!collector.equals(collectors.get(collectors.size() - 1))) {
                options.add(collector.replace('+', '-'));
            }
        }
        return options;
    }

    /** A shared worker ends when its memory does, since code that caught the error might not meet it in a JVM of its own. */
    List<String> forSharing(long heapBytes) {
        List<String> options = new ArrayList<>(List.of("-XX:+ExitOnOutOfMemoryError"));
        addUnless(HEAP_SIZE, options, "-Xmx" + (heapBytes >> 20) + "m");
        return options;
    }

    /** They are about what libraries such as Mockito do, and would look like a cell's own error output. */
    private void silenceWarnings(List<String> options) {
        addUnless("-XX:\\+PrintWarnings", options, "-XX:-PrintWarnings");
        addUnless("-XX:-EnableDynamicAgentLoading", options, "-XX:+EnableDynamicAgentLoading");
        if (Runtime.version().feature() >= 21) {
            addUnless("--illegal-native-access.*", options, "--enable-native-access=ALL-UNNAMED");
        }
        if (Runtime.version().feature() >= 23) {
            addUnless("--sun-misc-unsafe-memory-access.*", options, "--sun-misc-unsafe-memory-access=allow");
        }
    }

    private void addUnless(String usersChoice, List<String> options, String option) {
        if (matching(usersChoice).isEmpty()) {
            options.add(option);
        }
    }

    private List<String> matching(String pattern) {
        List<String> found = new ArrayList<>();
        for (String option : usersOptions) {
            if (option.matches(pattern)) {
                found.add(option);
            }
        }
        return found;
    }
}
