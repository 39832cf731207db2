package litmus.internal.javac;

import java.util.List;
import java.util.stream.Stream;

/** What a JVM must export for the plugin to run in it. The command's own jar says so in its manifest. */
public final class Exports {
    public static final List<String> JVM_OPTIONS = Stream.of("api", "code", "comp", "main", "tree", "util")
            .map(internal -> "--add-exports=jdk.compiler/com.sun.tools.javac." + internal + "=ALL-UNNAMED")
            .toList();

    /** What a JVM that holds sessions needs. */
    public static final List<String> HOST_OPTIONS = Stream.concat(
                    JVM_OPTIONS.stream(), Stream.of("--add-opens=jdk.jshell/jdk.jshell=ALL-UNNAMED"))
            .toList();

    private Exports() {}
}
