package litmus.internal.grade;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import litmus.internal.notebook.Ipynb;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Token;

/**
 * A {@code .java} file cannot have methods and variables outside a class, so a student puts them in one such as
 * {@code Main}. This brings what the master expects to the top level. A type or a field moves out of the class. A method
 * stays, and gets a namesake outside that calls it.
 */
final class WrapperClasses {
    private final List<NotebookCell> lifted = new ArrayList<>();
    private final Map<String, List<String>> movedByWrapper = new HashMap<>();
    private final Set<String> present;
    private final GivenCode given;

    private WrapperClasses(Set<String> present, GivenCode given) {
        this.present = present;
        this.given = given;
    }

    static List<NotebookCell> open(List<NotebookCell> cells, GivenCode given) {
        if (cells.stream().noneMatch(WrapperClasses::isOfJavaFile)) {
            return cells;
        }
        // The handout may have been handed in beside the files.
        List<Part> written = cells.stream()
                .filter(NotebookCell::runs)
                .flatMap(cell -> Parts.of(cell).stream().filter(part -> isOfJavaFile(cell) || !Parts.holdsStub(part)))
                .toList();
        WrapperClasses wrappers = new WrapperClasses(Parts.names(written), given);
        List<NotebookCell> all =
                new ArrayList<>(cells.stream().map(wrappers::open).toList());
        all.addAll(wrappers.lifted);
        List<NotebookCell> result = new ArrayList<>();
        for (NotebookCell cell : wrappers.lifted.isEmpty() ? List.<NotebookCell>of() : all) {
            result.add(new NotebookCell(
                    result.size(), cell.number(), wrappers.unqualified(cell), cell.start(), cell.json()));
        }
        return result.isEmpty() ? cells : result;
    }

    private static boolean isOfJavaFile(NotebookCell cell) {
        return cell.start().file().toLowerCase(Locale.ROOT).endsWith(".java");
    }

    private NotebookCell open(NotebookCell cell) {
        StringBuilder text = new StringBuilder(cell.source());
        for (Part part : Parts.of(cell)) {
            if (part.kind() == Part.Kind.TYPE && isOfJavaFile(cell) && !given.declares(part.name())) {
                SyntaxTree syntax = SyntaxTree.of(part);
                syntax.type().ifPresent(type -> lift(part, syntax, type, text));
            }
        }
        return new NotebookCell(cell.index(), cell.number(), text.toString(), cell.start(), cell.json());
    }

    private void lift(Part wrapper, SyntaxTree syntax, ClassTree type, StringBuilder text) {
        List<? extends Tree> members = syntax.bodyMembers(type);
        Set<Tree> chosen = choose(members, syntax);
        int end = 0;
        for (Tree member : members.stream().filter(chosen::contains).toList()) {
            present.add(Declarations.name(member));
            // The declarators of int a, b all start at int.
            if (syntax.start(member) < end) {
                continue;
            }
            int start = syntax.start(member);
            end = members.stream()
                    .filter(other -> syntax.start(other) == start)
                    .mapToInt(syntax::end)
                    .max()
                    .orElseThrow();
            String code;
            if (member instanceof MethodTree method) {
                code = forwarder(method, wrapper.name(), syntax);
                int modifier = syntax.text(method.getModifiers()).indexOf("private");
                blank(
                        text,
                        start + Math.max(0, modifier),
                        modifier < 0 ? start : start + modifier + "private".length());
            } else {
                code = text.substring(start, end);
                blank(text, start, end);
                movedByWrapper
                        .computeIfAbsent(wrapper.name(), name -> new ArrayList<>())
                        .add(Declarations.name(member));
            }
            lifted.add(new NotebookCell(0, 1, code, wrapper.source().locate(start), Ipynb.codeCell(code)));
        }
    }

    /** The members that are expected, and those that they name and could not see from outside. */
    private Set<Tree> choose(List<? extends Tree> members, SyntaxTree syntax) {
        Set<Tree> chosen = new HashSet<>();
        Set<String> named = new HashSet<>();
        for (int before = -1; before < chosen.size(); ) {
            before = chosen.size();
            for (Tree member : members) {
                String name = Declarations.name(member);
                boolean isShared = member instanceof ClassTree || Declarations.has(member, Modifier.STATIC);
                if (!name.isEmpty()
                        && !present.contains(name)
                        && (given.expects(name) || (isShared && named.contains(name)))
                        && chosen.add(member)) {
                    int end = member instanceof MethodTree method && method.getBody() != null
                            ? syntax.start(method.getBody())
                            : syntax.end(member);
                    named.addAll(syntax.code(member)
                            .between(syntax.start(member), end)
                            .unqualifiedWords());
                }
            }
        }
        // A class that takes arguments is a type in its own right, and its instance members stay its own.
        boolean hasConstructor = members.stream()
                .anyMatch(member -> Declarations.isConstructor(member)
                        && !((MethodTree) member).getParameters().isEmpty());
        chosen.removeIf(member ->
                hasConstructor && !(member instanceof ClassTree) && !Declarations.has(member, Modifier.STATIC));
        return chosen;
    }

    private static String forwarder(MethodTree method, String wrapper, SyntaxTree syntax) {
        int end = method.getBody() == null ? syntax.end(method) - 1 : syntax.start(method.getBody());
        String header = syntax.code(method)
                .between(Math.max(syntax.start(method), syntax.end(method.getModifiers())), end)
                .oneLine();
        return header + " { " + (syntax.text(method.getReturnType()).equals("void") ? "" : "return ")
                + (Declarations.has(method, Modifier.STATIC) ? wrapper : "new " + wrapper + "()") + "."
                + method.getName()
                + method.getParameters().stream().map(Declarations::name).collect(joining(", ", "(", ")")) + "; }";
    }

    /** The cell's text with {@code Main.Node} as {@code Node}, where that has moved. */
    private String unqualified(NotebookCell cell) {
        StringBuilder text = new StringBuilder(cell.source());
        for (Part part : Parts.of(cell)) {
            List<Token> tokens = part.tokens();
            for (int at = 0; at + 2 < tokens.size(); at++) {
                if (tokens.get(at + 1).is(".")
                        && movedByWrapper
                                .getOrDefault(tokens.get(at).text(), List.of())
                                .contains(tokens.get(at + 2).text())) {
                    blank(text, tokens.get(at).start(), tokens.get(at + 1).end());
                }
            }
        }
        return text.toString();
    }

    private static void blank(StringBuilder text, int start, int end) {
        text.replace(
                start,
                end,
                text.substring(start, end)
                        .chars()
                        .mapToObj(each -> each == '\n' ? "\n" : " ")
                        .collect(joining()));
    }
}
