package litmus.internal.grade;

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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Questions about the parts of a cell. */
final class Parts {
    private static final Pattern TYPE = Pattern.compile("\\p{Lu}.*|var|boolean|char|byte|short|int|long|float|double");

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
                .flatMap(part -> part.names().stream())
                .map(Token::text)
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** As written, without the comments around it. */
    static String text(Part part) {
        String text = part.source().text();
        return text.substring(part.first().start(), end(part));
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

    /** Whether the token is a name that stands by itself, and not after a dot or {@code ::}. */
    static boolean isFree(List<Token> tokens, int at) {
        String last = at > 0 ? tokens.get(at - 1).text() : "";
        String beforeLast = at > 1 ? tokens.get(at - 2).text() : "";
        boolean isSelected =
                (last.equals(".") && !beforeLast.equals(".")) || (last.equals(":") && beforeLast.equals(":"));
        return tokens.get(at).isWord() && !isSelected;
    }

    static Set<String> freeNames(Part part) {
        return IntStream.range(0, part.tokens().size())
                .filter(at -> isFree(part.tokens(), at))
                .mapToObj(at -> part.tokens().get(at).text())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** Without the names that it evidently declares itself, as a local variable, a parameter or a field. */
    static Set<String> outsideNames(Part part) {
        Set<String> names = freeNames(part);
        List<Token> tokens = part.tokens();
        for (int at = 1; at + 2 < tokens.size(); at++) {
            Token before = tokens.get(at - 1);
            String after = tokens.get(at + 1).text() + tokens.get(at + 2).text();
            boolean followsType = before.is("]")
                    || (before.isWord() && TYPE.matcher(before.text()).matches());
            // After ">" the name could also be an operand.
            boolean isAssigned = after.startsWith("=") && !after.equals("==");
            boolean followsTypeArguments =
                    before.is(">") && at > 1 && !tokens.get(at - 2).is("-");
            if ((followsType && !after.startsWith("(")) || (followsTypeArguments && isAssigned)) {
                names.remove(tokens.get(at).text());
            }
        }
        return names;
    }

    /** The declarations that the roots name, directly or through one another. */
    static Set<Part> reached(List<Part> roots, List<Part> declarations) {
        return reached(roots, declarations, Parts::freeNames);
    }

    static Set<Part> reached(List<Part> roots, List<Part> declarations, Function<Part, Set<String>> named) {
        Map<String, List<Part>> byName = new HashMap<>();
        for (Part part : declarations) {
            part.names()
                    .forEach(name -> byName.computeIfAbsent(name.text(), key -> new ArrayList<>())
                            .add(part));
        }
        Set<Part> reached = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Part> waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
            for (String name : named.apply(waiting.pop())) {
                byName.getOrDefault(name, List.of()).stream()
                        .filter(reached::add)
                        .forEach(waiting::add);
            }
        }
        return reached;
    }

    /** What stands between {@code import} and the semicolon. */
    static String imported(Part part) {
        return Tokens.text(part.bareTokens().subList(1, part.bareTokens().size()))
                .replaceAll(" ?\\. ?", ".");
    }

    private static int end(Part part) {
        if (part.magic().isEmpty()) {
            return part.last().end();
        }
        int lineEnd = part.source().text().indexOf('\n', part.last().start());
        return lineEnd < 0 ? part.source().text().length() : lineEnd;
    }

    static boolean isCode(Part part) {
        return part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD;
    }

    static boolean acts(Part part) {
        return part.kind() == Part.Kind.STATEMENT || part.kind() == Part.Kind.EXPRESSION;
    }
}
