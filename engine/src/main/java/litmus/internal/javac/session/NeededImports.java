package litmus.internal.javac.session;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import jdk.jshell.DeclarationSnippet;
import jdk.jshell.JShell;
import jdk.jshell.Snippet;
import org.jspecify.annotations.Nullable;

/**
 * Has JShell import into a wrapper only the definitions that it may name. Left alone, JShell writes an import for each of
 * the session's definitions into every wrapper, has javac parse them all, and keeps that text.
 */
public final class NeededImports {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierPart}+");
    /** With an escape or an invisible character, the name that javac reads is not the word in the text. */
    private static final Pattern DISGUISE = Pattern.compile("\\\\u|\\p{javaIdentifierIgnorable}");

    private final SnippetsByKey byKey = new SnippetsByKey();
    /** By a name, the keys of the snippets that JShell may compile again when its meaning changes. */
    private final Map<String, Set<Integer>> dependents;
    /** Null while every definition is imported. */
    private @Nullable Set<String> words;

    /** The shell must have no snippets yet. */
    public NeededImports(JShell shell) {
        Object maps = JShellRecords.get(shell, "maps");
        dependents = JShellRecords.get(maps, "dependencies");
        JShellRecords.set(maps, "keyIndexToSnippet", byKey);
    }

    /** Leaves out the other imports while {@code evaluation} has JShell take this source, which declares these names. */
    public <T> T declaring(String source, List<String> names, Supplier<T> evaluation) {
        List<String> sources = new ArrayList<>(List.of(source));
        mayBeCompiledWith(names).forEach(snippet -> sources.add(snippet.source()));
        if (sources.stream().noneMatch(text -> DISGUISE.matcher(text).find())) {
            Set<String> found = new HashSet<>();
            sources.forEach(text -> WORD.matcher(text).results().forEach(word -> found.add(word.group())));
            words = found;
        }
        try {
            return evaluation.get();
        } finally {
            words = null;
        }
    }

    /** The dependents of these names, theirs in turn, and the overloads of them all. */
    private Collection<Snippet> mayBeCompiledWith(List<String> declared) {
        Set<String> names = new HashSet<>(declared);
        Deque<String> pending = new ArrayDeque<>(declared);
        while (!pending.isEmpty()) {
            for (int key : dependents.getOrDefault(pending.pop(), Set.of())) {
                if (byKey.get(key) instanceof DeclarationSnippet dependent && names.add(dependent.name())) {
                    pending.add(dependent.name());
                }
            }
        }
        List<Snippet> snippets = new ArrayList<>();
        byKey.forEach(snippet -> {
            if (snippet instanceof DeclarationSnippet declaration && names.contains(declaration.name())) {
                snippets.add(declaration);
            }
        });
        return snippets;
    }

    /** JShell writes out the type of a {@code var}, which may name any class. */
    private boolean isNeeded(@Nullable Snippet snippet) {
        return words == null
                || !(snippet instanceof DeclarationSnippet declaration)
                || words.contains(declaration.name())
                || (declaration.kind() == Snippet.Kind.TYPE_DECL && words.contains("var"));
    }

    /** Takes the place of JShell's own list, through which it iterates only to write imports. */
    @SuppressWarnings("serial")
    private final class SnippetsByKey extends ArrayList<@Nullable Snippet> {
        @Override
        public Iterator<@Nullable Snippet> iterator() {
            List<@Nullable Snippet> needed = new ArrayList<>(this);
            needed.removeIf(snippet -> !isNeeded(snippet));
            return needed.iterator();
        }
    }
}
