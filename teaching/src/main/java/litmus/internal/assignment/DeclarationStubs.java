package litmus.internal.assignment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static litmus.internal.assignment.StubText.PROMPT;
import static litmus.internal.assignment.StubText.THROW;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Modifier;
import litmus.internal.source.CodeExcerpt;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * Writes the stubs of declarations: the signatures that other code needs, and nothing of their bodies.
 *
 * @param variableTypes the types of the master's top-level variables, by which {@code var} is spelt out
 */
record DeclarationStubs(NeededNames needed, ConstructorCalls constructorCalls, Map<String, String> variableTypes) {
    private static final Set<String> METHODS_OF_OBJECT = Set.of("toString/0", "equals/1", "hashCode/0");

    /** For a declaration at the top level of a cell. */
    List<String> topLevel(Part part) {
        SyntaxTree syntax = SyntaxTree.of(part);
        List<String> lines = new ArrayList<>();
        for (Tree root : syntax.roots()) {
            if (root instanceof VariableTree variable) {
                lines.addAll(VariableStubs.of(syntax, variable, syntax.roots(), needed::needsTopLevel, variableTypes));
            } else if (needed.needsTopLevel(root)) {
                lines.addAll(
                        root instanceof ClassTree type
                                ? type(part, syntax, type)
                                : method(syntax, (MethodTree) root, List.of()));
            }
        }
        return lines;
    }

    /** For the members of {@code owner} that lie in {@code code}, which is some or all of its body. */
    List<String> members(Part part, SyntaxTree syntax, ClassTree owner, CodeExcerpt code) {
        List<? extends Tree> members = syntax.bodyMembers(owner).stream()
                .filter(member -> code.contains(syntax.code(member)))
                .toList();
        List<? extends Tree> others = syntax.bodyMembers(owner).stream()
                .filter(member -> !members.contains(member))
                .toList();
        List<String> lines = new ArrayList<>();
        boolean startsBody = code.isEmpty()
                || syntax.code(owner)
                        .between(syntax.bodyStart(owner) + 1, code.start())
                        .isEmpty();
        if (owner.getKind() == Tree.Kind.ENUM
                && (startsBody || members.stream().anyMatch(Declarations::isEnumConstant))) {
            String end = code.hasOutsideBrackets(";") ? ";" : "";
            String constants = constants(part, members, others);
            lines.add(constants
                    + (end.isEmpty() && !constants.isEmpty() && code.last().equals(",") ? "," : end));
        }
        List<MethodTree> constructors = constructors(part, owner, members, others);
        for (Tree member : members) {
            if (member instanceof VariableTree field && !Declarations.isEnumConstant(field)) {
                StubText.append(
                        lines,
                        VariableStubs.of(syntax, field, members, each -> needed.needsMember(each, part), Map.of()));
            } else if (member instanceof ClassTree type && needed.needsMember(type, part)) {
                StubText.append(lines, type(part, syntax, type));
            } else if (member instanceof MethodTree method && constructors.contains(method)) {
                StubText.append(lines, method(syntax, method, callOf(syntax, owner, method)));
            } else if (member instanceof MethodTree method && needsStub(part, syntax, method, owner)) {
                StubText.append(lines, method(syntax, method, List.of()));
            } else if (member instanceof BlockTree block && assignsAny(syntax, block, others)) {
                StubText.append(
                        lines,
                        StubText.block(block.isStatic() ? "static" : "", List.of(PROMPT, StubText.GUARDED_THROW)));
            }
        }
        return lines;
    }

    /** Those that are to have a stub. One that takes a helper class would give that class away. */
    private List<MethodTree> constructors(
            Part part, ClassTree owner, List<? extends Tree> members, List<? extends Tree> others) {
        List<MethodTree> all = members.stream()
                .filter(Declarations::isConstructor)
                .map(MethodTree.class::cast)
                .toList();
        if (owner.getKind() == Tree.Kind.ENUM) {
            return others.stream().anyMatch(Declarations::isEnumConstant) ? all : List.of();
        }
        List<String> helpers = members.stream()
                .filter(member -> member instanceof ClassTree && !needed.needsMember(member, part))
                .map(Declarations::name)
                .toList();
        List<MethodTree> wanted = all.stream()
                .filter(each -> needed.calls(each, owner, part)
                        || (!Declarations.has(each, Modifier.PRIVATE)
                                && each.getParameters().stream()
                                        .noneMatch(parameter ->
                                                helpers.contains(Declarations.simpleName(parameter.getType())))))
                .toList();
        // Java's default constructor would assign no final field, and may have no superclass's to call.
        boolean needsOne = wanted.isEmpty()
                && others.stream().noneMatch(Declarations::isConstructor)
                && (owner.getExtendsClause() != null || others.stream().anyMatch(DeclarationStubs::isBlankFinal));
        return needsOne ? all.stream().limit(1).toList() : wanted;
    }

    private List<String> callOf(SyntaxTree syntax, ClassTree owner, MethodTree constructor) {
        return constructorCalls.stub(
                syntax,
                owner,
                constructor,
                requireNonNull(constructor.getBody()).getStatements());
    }

    private static boolean isBlankFinal(Tree member) {
        return member instanceof VariableTree field
                && field.getInitializer() == null
                && Declarations.has(field, Modifier.FINAL);
    }

    private static boolean assignsAny(SyntaxTree syntax, BlockTree block, List<? extends Tree> others) {
        Set<String> words = syntax.code(block).words();
        return others.stream().anyMatch(other -> isBlankFinal(other) && words.contains(Declarations.name(other)));
    }

    private boolean needsStub(Part part, SyntaxTree syntax, MethodTree method, ClassTree owner) {
        CodeExcerpt header = syntax.header(owner);
        boolean mayImplement = Declarations.name(owner).isEmpty()
                || header.hasOutsideBrackets("implements")
                || header.hasOutsideBrackets("extends");
        return !Declarations.isConstructor(method)
                && (needed.needsMember(method, part)
                        || METHODS_OF_OBJECT.contains(Declarations.name(method) + "/"
                                + method.getParameters().size())
                        || (mayImplement
                                && Declarations.has(method, Modifier.PUBLIC)
                                && !Declarations.has(method, Modifier.STATIC)));
    }

    private List<String> type(Part part, SyntaxTree syntax, ClassTree type) {
        CodeExcerpt body = syntax.code(type).between(syntax.bodyStart(type) + 1, syntax.end(type) - 1);
        List<String> inside = members(part, syntax, type, body);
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

    /** {@code call} is what a constructor must start with. */
    private static List<String> method(SyntaxTree syntax, MethodTree method, List<String> call) {
        BlockTree body = method.getBody();
        if (body == null) {
            return List.of(syntax.code(method).oneLine());
        }
        List<String> inside = new ArrayList<>(List.of(PROMPT));
        inside.addAll(call);
        inside.add(THROW);
        return StubText.block(syntax.code(method).between(0, syntax.start(body)).oneLine(), inside);
    }

    /** A constant keeps the number of its arguments if the constructor that takes them is given. */
    private String constants(Part part, List<? extends Tree> members, List<? extends Tree> others) {
        boolean takesArguments = others.stream()
                .anyMatch(other -> Declarations.isConstructor(other) || Declarations.isEnumConstant(other));
        return members.stream()
                .filter(member -> Declarations.isEnumConstant(member) && needed.needsMember(member, part))
                .map(constant -> {
                    int count = takesArguments
                                    && ((VariableTree) constant).getInitializer() instanceof NewClassTree creation
                            ? creation.getArguments().size()
                            : 0;
                    return Declarations.name(constant) + (count == 0 ? "" : "(" + StubText.values(count) + ")");
                })
                .collect(joining(", "));
    }
}
