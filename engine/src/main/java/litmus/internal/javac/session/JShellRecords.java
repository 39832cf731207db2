package litmus.internal.javac.session;

import java.lang.reflect.Field;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import jdk.jshell.SnippetEvent;

/**
 * Prunes a JShell's private records. It would keep every snippet and class that it has replaced, and search them all at
 * each declaration.
 *
 * <p>JShell names a wrapper after the key of its declaration and a count of replacements, as in {@code $JShell$12C}. That
 * count starts again when a name is dropped and declared anew, and only the records of old classes tell JShell that a
 * wrapper's name is taken. So once those are pruned, a name that is dropped must lose its key too.
 */
public final class JShellRecords {
    private final JShell shell;
    private boolean isPruned;

    public JShellRecords(JShell shell) {
        this.shell = shell;
    }

    /** Tells whether JShell may give a wrapper's name to a class again, as it does when overloads part and join. */
    public Predicate<String> namesInUse() {
        Set<String> parts = new HashSet<>();
        shell.snippets()
                .filter(snippet -> isActive(snippet) && snippet.kind() != Snippet.Kind.IMPORT)
                .forEach(snippet -> parts.addAll(partsOf(get(get(snippet, "outer"), "className"))));
        return wrapper -> parts.containsAll(partsOf(wrapper));
    }

    /** Forgets the snippets that are no longer active, and the classes that {@code isGone} accepts by their binary names. */
    public void prune(Predicate<String> isGone) {
        isPruned = true;
        List<Snippet> inactive =
                shell.snippets().filter(snippet -> !isActive(snippet)).toList();
        Object maps = get(shell, "maps");
        Set<Snippet> all = get(maps, "snippets");
        inactive.forEach(this::releaseKeyOf);
        inactive.forEach(all::remove);
        for (Map<String, ?> classes : List.<Map<String, ?>>of(
                get(get(shell, "classTracker"), "map"),
                get(get(get(shell, "taskFactory"), "fileManager"), "classObjects"))) {
            classes.keySet().removeIf(isGone);
        }
        // These serve only to translate the stack traces of code that JShell has run itself.
        JShellRecords.<Map<?, ?>>get(get(shell, "outerMap"), "classOuters").clear();
    }

    /** Call this with the events of each evaluation or drop. */
    public void follow(List<SnippetEvent> events) {
        if (isPruned) {
            events.stream().filter(event -> !event.status().isActive()).forEach(event -> releaseKeyOf(event.snippet()));
        }
    }

    /** Does nothing if a later snippet has taken the key over. */
    private void releaseKeyOf(Snippet inactive) {
        Object key = get(inactive, "key");
        Integer index = get(key, "index");
        Object maps = get(shell, "maps");
        List<Snippet> byKey = get(maps, "keyIndexToSnippet");
        if (inactive.kind() != Snippet.Kind.IMPORT && inactive.equals(byKey.get(index))) {
            byKey.set(index, null);
            JShellRecords.<Map<?, Set<?>>>get(maps, "dependencies").values().forEach(keys -> keys.remove(index));
            Stream.of("classMap", "methodMap", "varMap")
                    .<Map<?, ?>>map(name -> get(get(shell, "keyMap"), name))
                    .forEach(keys -> keys.values().remove(key));
        }
    }

    private boolean isActive(Snippet snippet) {
        return shell.status(snippet).isActive();
    }

    /** A wrapper that overloads share has a part for each. */
    private static Collection<String> partsOf(String wrapper) {
        return List.of(wrapper.substring(wrapper.lastIndexOf('$') + 1).split("_"));
    }

    private static Field opened(Class<?> type, String name) {
        for (Class<?> each = type; each != null; each = each.getSuperclass()) {
            for (Field field : each.getDeclaredFields()) {
                if (field.getName().equals(name)) {
                    field.setAccessible(true);
                    return field;
                }
            }
        }
        throw new LinkageError("Litmus does not know this JDK's JShell: " + type + " has no " + name);
    }

    static void set(Object owner, String field, Object value) {
        try {
            opened(owner.getClass(), field).set(owner, value);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    static <T> T get(Object owner, String field) {
        try {
            return (T) opened(owner.getClass(), field).get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }
}
