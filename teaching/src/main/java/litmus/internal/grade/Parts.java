package litmus.internal.grade;

import com.sun.source.tree.VariableTree;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/** Questions about the parts of a cell. */
final class Parts {
    private Parts() {}

    /** Types and methods that stand together stay together, as they may refer to each other, and so do statements. */
    static List<List<Part>> runs(List<Part> parts) {
        List<List<Part>> runs = new ArrayList<>();
        for (int at = 0; at < parts.size(); at++) {
            Part part = parts.get(at);
            boolean joins =
                    at > 0 && ((isCode(part) && isCode(parts.get(at - 1))) || (acts(part) && acts(parts.get(at - 1))));
            if (!joins) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(part);
        }
        return runs;
    }

    static boolean declares(Part part) {
        return isCode(part) || part.kind() == Part.Kind.VARIABLE;
    }

    static Set<String> names(Collection<Part> parts) {
        return parts.stream()
                .flatMap(part -> part.declaredNames().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** As written, without the comments around it. */
    static String text(Part part) {
        String text = part.source().text();
        return text.substring(part.code().start(), end(part));
    }

    /** The parts, each as {@code writer} gives it, with the line ends between them and no comments. */
    static String join(List<Part> parts, Function<Part, String> writer) {
        StringBuilder text = new StringBuilder();
        int line = parts.get(0).location().line();
        for (Part part : parts) {
            text.append("\n".repeat(part.location().line() - line)).append(writer.apply(part));
            line = part.source().locate(end(part) - 1).line();
        }
        return text.toString();
    }

    /** Every top-level name that the part may refer to. It goes by words, so it misses none even in broken code. */
    static Set<String> freeNames(Part part) {
        return part.code().unqualifiedWords();
    }

    /** As {@link #freeNames}, without the names that the part declares with a type, as variables or parameters. */
    static Set<String> outsideNames(Part part) {
        Set<String> names = freeNames(part);
        SyntaxTree syntax = SyntaxTree.of(part);
        syntax.all(VariableTree.class).stream()
                .filter(variable -> syntax.start(variable) < syntax.nameStart(variable))
                .forEach(variable -> names.remove(Declarations.name(variable)));
        return names;
    }

    /** The declarations that the roots name, directly or through one another. */
    static Set<Part> reached(List<Part> roots, List<Part> declarations) {
        return reached(roots, declarations, Parts::freeNames);
    }

    static Set<Part> reached(List<Part> roots, List<Part> declarations, Function<Part, Set<String>> named) {
        Map<String, List<Part>> byName = new HashMap<>();
        for (Part part : declarations) {
            part.declaredNames()
                    .forEach(name -> byName.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(part));
        }
        Set<Part> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Part> waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
            Part part = waiting.pop();
            // Most parts name none of the declarations, and need not be looked at more closely.
            for (String name :
                    Collections.disjoint(part.words(), byName.keySet()) ? Set.<String>of() : named.apply(part)) {
                byName.getOrDefault(name, List.of()).stream()
                        .filter(reached::add)
                        .forEach(waiting::add);
            }
        }
        return reached;
    }

    /** What stands between {@code import} and the semicolon. */
    static String imported(Part part) {
        return part.code()
                .withoutFinal(";")
                .oneLine()
                .substring("import".length())
                .strip()
                .replaceAll(" ?\\. ?", ".");
    }

    private static int end(Part part) {
        if (part.magic().isEmpty()) {
            return part.code().end();
        }
        int lineEnd = part.source().text().indexOf('\n', part.code().end());
        return lineEnd < 0 ? part.source().text().length() : lineEnd;
    }

    static boolean isCode(Part part) {
        return part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD;
    }

    static boolean acts(Part part) {
        return part.kind() == Part.Kind.STATEMENT || part.kind() == Part.Kind.EXPRESSION;
    }
}
