package litmus.internal.result;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.result.Location;
import org.jspecify.annotations.Nullable;

/**
 * Maps a stack frame to a location in the user's text. A session's classes already carry the user's line numbers, so
 * only the cell or file is looked up. The host updates that when a later run of a cell reuses a class.
 */
public final class SourceMap {
    /** Matches the start of the name, without its package, of a wrapper and of each class in it. */
    private static final Pattern WRAPPER = Pattern.compile("(\\$(?:JShell|Cell)\\$\\w+)");

    private static final Map<String, Location> SOURCES = new ConcurrentHashMap<>();

    /** The wrapper of each of the user's types, by its name and the file that its frames name. */
    private static final Map<List<String>, String> TYPES = new ConcurrentHashMap<>();

    private SourceMap() {}

    /** Records where wrapper classes come from: each binary name maps to any location in its cell or file. */
    public static void add(Map<String, Location> sources) {
        SOURCES.putAll(sources);
    }

    public static void addType(String name, String sourceName, String wrapper) {
        TYPES.put(List.of(name, sourceName), wrapper);
    }

    /** For wrappers whose classes are gone. */
    public static void remove(Set<String> wrappers) {
        wrappers.forEach(SOURCES::remove);
        TYPES.values().removeIf(wrappers::contains);
    }

    /** For a worker that goes on to another session. */
    public static void clear() {
        SOURCES.clear();
        TYPES.clear();
    }

    /** Whether the frame is of code that a session compiled. */
    public static boolean isInSession(StackTraceElement frame) {
        return wrapperOf(frame) != null;
    }

    public static Location locate(StackTraceElement frame) {
        int line = Math.max(frame.getLineNumber(), 0);
        String wrapper = wrapperOf(frame);
        Location source = wrapper == null ? null : SOURCES.get(wrapper);
        if (source != null) {
            return source.file().isEmpty()
                    ? Location.inCell(source.cell(), line)
                    : Location.inFile(source.file(), line);
        }
        String file = Objects.requireNonNullElse(frame.getFileName(), "");
        // The JDK's jshell counts the lines of its own wrapper.
        return file.startsWith("$JShell$") ? Location.inFile("jshell", 0) : Location.inFile(file, line);
    }

    private static @Nullable String wrapperOf(StackTraceElement frame) {
        String name = frame.getClassName().substring(frame.getClassName().lastIndexOf('.') + 1);
        Matcher wrapper = WRAPPER.matcher(name);
        if (wrapper.lookingAt()) {
            return "REPL." + wrapper.group(1);
        }
        int nested = name.indexOf('$');
        return TYPES.get(List.of(nested < 0 ? name : name.substring(0, nested), String.valueOf(frame.getFileName())));
    }
}
