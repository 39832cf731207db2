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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import litmus.internal.assignment.CellCode;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SourceFault;
import litmus.internal.source.SyntaxTree;
import litmus.result.Location;

/** Questions about the parts of a cell. */
final class Parts {
    private static final Pattern CHECK = Pattern.compile("(CHECK|REQUIRE|EXO_|ctest_|assert).*");

    private Parts() {}

    /**
     * Divides the parts into groups that are each evaluated as one cell. Neighbouring types and methods form a group, as
     * they may refer to each other, and so do neighbouring statements. Any other part is a group by itself.
     */
    static List<List<Part>> groups(List<Part> parts) {
        List<List<Part>> groups = new ArrayList<>();
        for (int at = 0; at < parts.size(); at++) {
            Part part = parts.get(at);
            boolean joins = at > 0
                    && ((isTypeOrMethod(part) && isTypeOrMethod(parts.get(at - 1)))
                            || (isStatement(part) && isStatement(parts.get(at - 1))));
            if (!joins) {
                groups.add(new ArrayList<>());
            }
            groups.get(groups.size() - 1).add(part);
        }
        return groups;
    }

    /** The parts of a step, whose text is known to split. */
    static List<Part> of(Cell cell) {
        CellCode code = CellCode.of(cell.text(), cell.start(), name -> false);
        return code.isJava() ? code.parts() : List.of();
    }

    /** None if the cell's brackets or quotes do not match, which is reported when it is graded. */
    static List<Part> of(NotebookCell cell) {
        try {
            return CellCode.of(cell.source(), cell.start(), name -> false).parts();
        } catch (SourceFault unbalanced) {
            return List.of();
        }
    }

    /** Whether evaluating the cell takes no magic but one that only holds Java. */
    static boolean isOnlyJava(Cell cell) {
        try {
            CellCode code = CellCode.of(cell.text(), cell.start(), name -> false);
            return code.isJava()
                    && code.parts().stream().allMatch(part -> part.magic().isEmpty());
        } catch (SourceFault unknown) {
            return false;
        }
    }

    /** Whether evaluating the cell only declares tests. */
    static boolean isOnlyTests(Cell cell) {
        CellCode code = CellCode.of(cell.text(), cell.start(), name -> false);
        return code.isOneTest()
                || (code.isJava() && code.parts().stream().allMatch(part -> part.kind() == Part.Kind.TEST));
    }

    static boolean isDeclaration(Part part) {
        return isTypeOrMethod(part) || part.kind() == Part.Kind.VARIABLE;
    }

    /** Whether it holds a handout's stub, or what stands in for code with a syntax error. */
    static boolean holdsStub(Part part) {
        return !Collections.disjoint(part.code().unqualifiedCalls(), Set.of("NOT_WRITTEN_YET", "TODO"));
    }

    /** The names that they declare, in a set that the caller may change. */
    static Set<String> names(Collection<Part> parts) {
        return parts.stream()
                .flatMap(part -> part.declaredNames().stream())
                .collect(Collectors.toCollection(HashSet::new));
    }

    /** The part as written, without the comments around it. */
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

    /** Some parts of a cell as a cell of their own, with the line of its {@code %%test} if it has one. */
    static Cell asCell(CellCode code, List<Part> parts, Function<Part, String> writer) {
        String text = join(parts, writer);
        Location start = parts.get(0).location();
        if (!code.hasMagic("%%test")) {
            return new Cell(text, start, Optional.empty());
        }
        MagicCall magic = code.magic().orElseThrow();
        String header = "%%test " + magic.arguments()
                + "\n".repeat(start.line() - magic.location().line());
        return new Cell(header + text, magic.location(), Optional.empty());
    }

    /** The statements that name one of these variables, and so may fill it. A check is none. */
    static List<Part> setUpOf(Set<String> variables, Collection<Part> parts) {
        return parts.stream()
                .filter(part -> isStatement(part)
                        && !Collections.disjoint(mentionedNames(part), variables)
                        && part.words().stream().noneMatch(CHECK.asMatchPredicate()))
                .toList();
    }

    /** Every top-level name that the part may refer to. It goes by words, so it misses none even in broken code. */
    static Set<String> mentionedNames(Part part) {
        return part.code().unqualifiedWords();
    }

    /** As {@link #mentionedNames}, without the names that the part declares with a type, as variables or parameters. */
    static Set<String> nonLocalNames(Part part) {
        Set<String> names = mentionedNames(part);
        SyntaxTree syntax = SyntaxTree.of(part);
        syntax.all(VariableTree.class).stream()
                .filter(variable -> syntax.start(variable) < syntax.nameStart(variable))
                .forEach(variable -> names.remove(Declarations.name(variable)));
        return names;
    }

    /** The declarations that the roots name, directly or through one another. */
    static Set<Part> reachable(List<Part> roots, List<Part> declarations) {
        return reachable(roots, declarations, Parts::mentionedNames);
    }

    static Set<Part> reachable(List<Part> roots, List<Part> declarations, Function<Part, Set<String>> namesIn) {
        Map<String, List<Part>> byName = new HashMap<>();
        for (Part part : declarations) {
            part.declaredNames()
                    .forEach(name -> byName.computeIfAbsent(name, key -> new ArrayList<>())
                            .add(part));
        }
        Set<Part> reachable = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Deque<Part> waiting = new ArrayDeque<>(roots); !waiting.isEmpty(); ) {
            Part part = waiting.pop();
            // Most parts name none of the declarations, and need not be looked at more closely.
            for (String name :
                    Collections.disjoint(part.words(), byName.keySet()) ? Set.<String>of() : namesIn.apply(part)) {
                byName.getOrDefault(name, List.of()).stream()
                        .filter(reachable::add)
                        .forEach(waiting::add);
            }
        }
        return reachable;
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

    /** A magic runs to the end of its line. */
    private static int end(Part part) {
        if (part.magic().isEmpty()) {
            return part.code().end();
        }
        int lineEnd = part.source().text().indexOf('\n', part.code().end());
        return lineEnd < 0 ? part.source().text().length() : lineEnd;
    }

    static boolean isTypeOrMethod(Part part) {
        return part.kind() == Part.Kind.TYPE || part.kind() == Part.Kind.METHOD;
    }

    static boolean isStatement(Part part) {
        return part.kind() == Part.Kind.STATEMENT || part.kind() == Part.Kind.EXPRESSION;
    }
}
