package litmus.internal.worker;

import static java.util.Objects.requireNonNullElse;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The names that each statement and test was seen to use, kept until the host takes them. Code that runs side by side cannot be
 * told apart, and so each gets all.
 */
final class UsedNames {
    private static final int MAX_NAMES = 1_000;

    /** The host does not ask about all code, so the oldest are forgotten. */
    private static final int MAX_CODES = 10_000;

    static final UsedNames FILES = new UsedNames();
    static final UsedNames OTHER_CLASS_NAMES = new UsedNames();

    private final Map<Request.EntryPoint, Set<String>> running = new ConcurrentHashMap<>();
    private final Map<Request.EntryPoint, Set<String>> ended = new LinkedHashMap<>();
    private volatile boolean isWatching;

    private UsedNames() {}

    static void beginAll(Request.EntryPoint code) {
        FILES.begin(code);
        OTHER_CLASS_NAMES.begin(code);
    }

    /** A test begins and ends once for each of its passes. */
    static void endAll(Request.EntryPoint code) {
        FILES.end(code);
        OTHER_CLASS_NAMES.end(code);
    }

    void watch() {
        isWatching = true;
    }

    boolean isAnyCodeRunning() {
        return !running.isEmpty();
    }

    /** Whether some code is running for which nothing has been noted. */
    boolean isAnyWithoutNames() {
        return running.values().stream().anyMatch(Set::isEmpty);
    }

    void note(String name) {
        for (Set<String> names : running.values()) {
            if (names.size() < MAX_NAMES) {
                names.add(name);
            }
        }
    }

    synchronized Set<String> take(Request.EntryPoint code) {
        return requireNonNullElse(ended.remove(code), Set.of());
    }

    private void begin(Request.EntryPoint code) {
        if (isWatching) {
            running.put(code, ConcurrentHashMap.newKeySet());
        }
    }

    private void end(Request.EntryPoint code) {
        Set<String> names = isWatching ? running.remove(code) : null;
        if (names != null && !names.isEmpty()) {
            keep(code, names);
        }
    }

    private synchronized void keep(Request.EntryPoint code, Set<String> names) {
        ended.computeIfAbsent(code, key -> new HashSet<>()).addAll(names);
        if (ended.size() > MAX_CODES) {
            ended.remove(ended.keySet().iterator().next());
        }
    }
}
