package litmus.internal.result;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.result.Location;

/**
 * Finds the place in the user's text that a stack frame stands for. The host has already given a session's classes the
 * user's line numbers, and says here which cell or file each is from. That changes when a cell's next run keeps a class.
 */
public final class SourceMap {
    /** Matches the start of the name of a wrapper and of each class in it. */
    private static final Pattern WRAPPER = Pattern.compile("REPL\\.\\$\\w+\\$\\w+");

    private static final Map<String, Location> SOURCES = new ConcurrentHashMap<>();

    private SourceMap() {}

    /** Takes any place in the cell or file of each wrapper, by the wrapper's binary name. */
    public static void add(Map<String, Location> sources) {
        SOURCES.putAll(sources);
    }

    public static Location locate(StackTraceElement frame) {
        int line = Math.max(frame.getLineNumber(), 0);
        Matcher wrapper = WRAPPER.matcher(frame.getClassName());
        Location source = wrapper.lookingAt() ? SOURCES.get(wrapper.group()) : null;
        if (source != null) {
            return source.file().isEmpty()
                    ? Location.inCell(source.cell(), line)
                    : Location.inFile(source.file(), line);
        }
        String file = Objects.requireNonNullElse(frame.getFileName(), "");
        // The JDK's jshell counts the lines of its own wrapper.
        return file.startsWith("$JShell$") ? Location.inFile("jshell", 0) : Location.inFile(file, line);
    }
}
