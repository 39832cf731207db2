package litmus.internal.assignment;

import static java.util.stream.Collectors.joining;
import static litmus.internal.assignment.StubText.PROMPT;
import static litmus.internal.assignment.StubText.THROW;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Modifier;
import litmus.internal.source.CodeExcerpt;
import litmus.internal.source.Declarations;
import litmus.internal.source.SyntaxTree;

/** Writes the stubs of declarations: the signatures that other code needs, and nothing of their bodies. */
final class DeclarationStubs {
    private static final Set<String> METHODS_OF_OBJECT = Set.of("toString", "equals", "hashCode");

    private final Set<String> usedNames;
    private final Map<String, String> variableTypes;

    /**
     * Takes what is known of the whole master.
     *
     * @param usedNames the names that code outside the solutions uses; no other declaration gets a stub
     * @param variableTypes the types of the master's top-level variables, by which {@code var} is spelt out
     */
    DeclarationStubs(Set<String> usedNames, Map<String, String> variableTypes) {
        this.usedNames = usedNames;
        this.variableTypes = variableTypes;
    }

    boolean isUsed(String name) {
        return usedNames.contains(name);
    }

    /** For a declaration at the top level of a cell. */
    List<String> topLevel(SyntaxTree syntax) {
        List<String> lines = new ArrayList<>();
        for (Tree root : syntax.roots()) {
            if (root instanceof VariableTree variable) {
                lines.addAll(VariableStubs.of(syntax, variable, syntax.roots(), this::isUsed, variableTypes));
            } else if (isUsed(Declarations.name(root))) {
                lines.addAll(root instanceof ClassTree type ? type(syntax, type) : method(syntax, (MethodTree) root));
            }
        }
        return lines;
    }

    /**
     * For the members of {@code owner} that lie in {@code code}, which is some or all of its body.
     *
     * @param neighbours the words of the rest of the class, which alone can need a private member
     */
    List<String> members(SyntaxTree syntax, ClassTree owner, CodeExcerpt code, Set<String> neighbours) {
        List<? extends Tree> members = syntax.bodyMembers(owner).stream()
                .filter(member -> code.contains(syntax.code(member)))
                .toList();
        List<String> lines = new ArrayList<>();
        boolean startsBody = code.isEmpty()
                || syntax.code(owner)
                        .between(syntax.bodyStart(owner) + 1, code.start())
                        .isEmpty();
        if (owner.getKind() == Tree.Kind.ENUM && startsBody) {
            lines.add(constants(members) + (code.hasOutsideBrackets(";") ? ";" : ""));
        }
        for (Tree member : members) {
            Predicate<String> isNeeded =
                    Declarations.has(member, Modifier.PRIVATE) ? neighbours::contains : this::isUsed;
            if (member instanceof VariableTree field && !Declarations.isEnumConstant(field)) {
                StubText.append(lines, VariableStubs.of(syntax, field, members, isNeeded, Map.of()));
            } else if (member instanceof ClassTree type && isNeeded.test(Declarations.name(type))) {
                StubText.append(lines, type(syntax, type));
            } else if (member instanceof MethodTree method && needsStub(syntax, method, owner, isNeeded)) {
                StubText.append(lines, method(syntax, method));
            }
        }
        return lines;
    }

    private static boolean needsStub(
            SyntaxTree syntax, MethodTree method, ClassTree owner, Predicate<String> isNeeded) {
        if (Declarations.isConstructor(method)) {
            return owner.getKind() != Tree.Kind.ENUM && !Declarations.has(method, Modifier.PRIVATE);
        }
        CodeExcerpt header = syntax.header(owner);
        boolean mayImplement = Declarations.name(owner).isEmpty()
                || header.hasOutsideBrackets("implements")
                || header.hasOutsideBrackets("extends");
        return isNeeded.test(Declarations.name(method))
                || METHODS_OF_OBJECT.contains(Declarations.name(method))
                || (mayImplement && Declarations.has(method, Modifier.PUBLIC));
    }

    private List<String> type(SyntaxTree syntax, ClassTree type) {
        CodeExcerpt body = syntax.code(type).between(syntax.bodyStart(type) + 1, syntax.end(type) - 1);
        List<String> inside = members(syntax, type, body, Set.of());
        if (!String.join("", inside).contains(THROW)) {
            inside.add(PROMPT);
            // A test that needs only a record's header or a class's default constructor would otherwise pass already.
            if (type.getKind() == Tree.Kind.RECORD) {
                inside.addAll(StubText.block("public " + type.getSimpleName(), List.of(THROW)));
            } else if (type.getKind() == Tree.Kind.CLASS) {
                inside.addAll(StubText.block(type.getSimpleName() + "()", List.of(THROW)));
            }
        }
        return StubText.block(syntax.header(type).oneLine(), inside);
    }

    private static List<String> method(SyntaxTree syntax, MethodTree method) {
        BlockTree body = method.getBody();
        if (body == null) {
            return List.of(syntax.code(method).oneLine());
        }
        List<String> inside = new ArrayList<>(List.of(PROMPT));
        inside.addAll(StubText.constructorCall(body.getStatements()));
        inside.add(THROW);
        return StubText.block(syntax.code(method).between(0, syntax.start(body)).oneLine(), inside);
    }

    private String constants(List<? extends Tree> members) {
        return members.stream()
                .filter(Declarations::isEnumConstant)
                .map(Declarations::name)
                .filter(this::isUsed)
                .collect(joining(", "));
    }
}
