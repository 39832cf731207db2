package litmus.internal.result;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The classes that a later run of a cell has taken over, unchanged. Their frames still carry the first cell's name. */
public final class MovedClasses {
    private static final int WRAPPER_PREFIX = "REPL.$JShell$".length();
    private static final Map<String, String> SOURCES = new ConcurrentHashMap<>();

    private MovedClasses() {}

    /** Takes source names, by the binary names of wrappers. */
    public static void add(Map<String, String> sources) {
        SOURCES.putAll(sources);
    }

    public static String sourceOf(String className, String compiledFrom) {
        int nested = className.indexOf('$', WRAPPER_PREFIX);
        return SOURCES.getOrDefault(nested < 0 ? className : className.substring(0, nested), compiledFrom);
    }
}
