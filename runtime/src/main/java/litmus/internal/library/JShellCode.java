package litmus.internal.library;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Detects that a test in the JDK's {@code jshell} is bound to outdated code. When a definition changes, jshell either
 * updates its class in place, which is harmless, or makes a new class, and the test then still calls the old one.
 */
public final class JShellCode {
    private static final String PREFIX = "REPL/$JShell$";
    private static final Pattern CLASS =
            Pattern.compile(Pattern.quote(PREFIX) + "(\\d+[A-Z]*)(?:\\$[^\\x00-\\x20;<]+)?");

    /** From the id of a snippet's class, such as {@code 11B}, to the name that it defines. */
    private static final Map<String, String> everLive = new ConcurrentHashMap<>();

    private static volatile @Nullable Map<String, String> live;

    private final ClassLoader loader;
    private final String ownClass;
    private final String ownId;
    private final String ownBytes;
    private final @Nullable Map<String, String> liveAtDeclaration = live;
    private boolean hasRun;

    private JShellCode(ClassLoader loader, String ownClass, String ownId) {
        this.loader = loader;
        this.ownClass = ownClass;
        this.ownId = ownId;
        this.ownBytes = bytesOf(ownClass);
    }

    /** The plugin makes each snippet call this first, with the definitions that jshell holds, as {@code 11B=f 12=x}. */
    public static void nowLive(String definitions) {
        Map<String, String> now = new HashMap<>();
        for (String definition : definitions.split(" ")) {
            int equals = definition.indexOf('=');
            if (equals > 0) {
                now.put(definition.substring(0, equals), definition.substring(equals + 1));
            }
        }
        everLive.putAll(now);
        live = now;
    }

    /** Empty if jshell did not compile this lambda. */
    static Optional<JShellCode> of(Class<?> lambda) {
        Matcher name = CLASS.matcher(
                lambda.getName().replaceFirst("\\$\\$Lambda.*", "").replace('.', '/'));
        return name.matches()
                ? Optional.of(new JShellCode(lambda.getClassLoader(), name.group(), name.group(1)))
                : Optional.empty();
    }

    /** Whether the same snippet declared both tests, as a loop does. Then neither replaces the other. */
    @SuppressWarnings("ReferenceEquality") // Each snippet that runs makes a new map.
    boolean isFromSameEntry(JShellCode other) {
        return liveAtDeclaration == null ? ownId.equals(other.ownId) : liveAtDeclaration == other.liveAtDeclaration;
    }

    /** Why the test's code is outdated, or empty if it is current. Call it before each run. */
    synchronized Optional<String> whyOutdated() {
        boolean isFirstRun = !hasRun;
        hasRun = true;
        Map<String, String> now = live;
        if (now == null || liveAtDeclaration == null) {
            return isFirstRun && isRunningSnippet()
                    ? Optional.empty()
                    : Optional.of("this jshell lacks the plugin that tells whether a test's code is current."
                            + " Declare the test again, or start it with: litmus jshell");
        }
        Set<String> changed = new TreeSet<>();
        for (String id : referencedSnippets()) {
            String name = everLive.get(id);
            boolean isCurrent = id.equals(ownId)
                    ? name == null || (now.containsKey(id) && ownBytes.equals(bytesOf(ownClass)))
                    : now.containsKey(id) && !hasNewOverload(id, now, liveAtDeclaration);
            if (!isCurrent) {
                changed.add(Objects.requireNonNullElse(name, "a definition"));
            }
        }
        return changed.isEmpty()
                ? Optional.empty()
                : Optional.of("jshell has replaced or dropped " + String.join(", ", changed)
                        + ". Declare the test again, after any variable that was computed with the old code.");
    }

    private boolean isRunningSnippet() {
        return StackWalker.getInstance()
                .walk(frames -> frames.anyMatch(
                        frame -> frame.getClassName().replace('.', '/').equals(ownClass)));
    }

    private static boolean hasNewOverload(String id, Map<String, String> now, Map<String, String> before) {
        return before.containsKey(id)
                && now.entrySet().stream()
                        .anyMatch(other -> other.getValue().equals(now.get(id)) && !before.containsKey(other.getKey()));
    }

    /** The snippets whose classes the test names, directly or not. */
    private Set<String> referencedSnippets() {
        Set<String> ids = new HashSet<>(Set.of(ownId));
        Set<String> seen = new HashSet<>(Set.of(ownClass));
        for (Deque<String> unread = new ArrayDeque<>(seen); !unread.isEmpty(); ) {
            for (Matcher name = CLASS.matcher(bytesOf(unread.pop())); name.find(); ) {
                if (seen.add(name.group())) {
                    ids.add(name.group(1));
                    unread.push(name.group());
                }
            }
        }
        return ids;
    }

    /** A class file as text, in which the names of its constant pool can be found. */
    private String bytesOf(String className) {
        try (InputStream bytes = loader.getResourceAsStream(className + ".class")) {
            return bytes == null ? "" : new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
