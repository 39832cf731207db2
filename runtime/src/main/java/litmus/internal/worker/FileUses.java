package litmus.internal.worker;

import static java.util.Objects.requireNonNullElse;

import java.io.File;
import java.nio.file.FileSystems;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Notes the files that each statement and test reaches by name. The host rewrites the JDK's methods for that to call this. */
public final class FileUses implements Consumer<Object> {
    private static final int MAX_FILES = 1_000;
    /** The host never asks about code whose text shows no use of files, so the oldest are forgotten. */
    private static final int MAX_CODES = 10_000;

    private static final Map<Request.EntryPoint, Set<String>> RUNNING = new ConcurrentHashMap<>();
    private static final Map<Request.EntryPoint, Set<String>> ENDED = new LinkedHashMap<>();
    private static volatile boolean isWatching;

    static void watch() {
        isWatching = true;
    }

    static void begin(Request.EntryPoint code) {
        if (isWatching) {
            RUNNING.put(code, ConcurrentHashMap.newKeySet());
        }
    }

    /** A test begins and ends once for each of its passes. */
    static void end(Request.EntryPoint code) {
        Set<String> names = isWatching ? RUNNING.remove(code) : null;
        if (names != null && !names.isEmpty()) {
            synchronized (ENDED) {
                ENDED.computeIfAbsent(code, key -> new HashSet<>()).addAll(names);
                if (ENDED.size() > MAX_CODES) {
                    ENDED.remove(ENDED.keySet().iterator().next());
                }
            }
        }
    }

    /** Leaves out folders and devices, whose dates change by themselves. */
    static List<String> take(Request.EntryPoint code) {
        Set<String> names;
        synchronized (ENDED) {
            names = requireNonNullElse(ENDED.remove(code), Set.of());
        }
        return names.stream()
                .filter(name -> new File(name).isFile() || !new File(name).exists())
                .toList();
    }

    /** Is given a {@code File} or a {@code Path}. Code that runs side by side cannot be told apart, and so each gets all. */
    @Override
    public void accept(Object file) {
        boolean isOnDisk = file != null
                && file.getClass().getClassLoader() == null
                && !(file instanceof Path path && !path.getFileSystem().equals(FileSystems.getDefault()));
        String name = isOnDisk && !RUNNING.isEmpty() ? file.toString() : "";
        if (!name.isEmpty() && !name.endsWith(".class") && !name.endsWith(".jar")) {
            note(name);
        }
    }

    static void note(String name) {
        for (Set<String> names : RUNNING.values()) {
            if (names.size() < MAX_FILES) {
                names.add(name);
            }
        }
    }

    /** Whether some code is running for which this has not been noted. */
    static boolean anyLacks(String name) {
        return RUNNING.values().stream().anyMatch(names -> !names.contains(name));
    }
}
