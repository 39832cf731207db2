package litmus.internal.result;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.result.Location;

/**
 * Maps a stack frame to a location in the user's text. A session's classes already carry the user's line numbers, so
 * only the cell or file is looked up. The host updates that when a later run of a cell reuses a class.
 */
public final class SourceMap {
    /** Matches the start of the name of a wrapper and of each class in it. */
    private static final Pattern WRAPPER = Pattern.compile("REPL\\.\\$\\w+\\$\\w+");

    private static final Map<String, Location> SOURCES = new ConcurrentHashMap<>();

    private SourceMap() {}

    /** Records where wrapper classes come from: each binary name maps to any location in its cell or file. */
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
