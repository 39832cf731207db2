package litmus.internal.assignment;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeParameterTree;
import com.sun.source.tree.VariableTree;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import litmus.internal.compile.DefaultImports;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * What a stub has in place of {@code super(…)} or {@code this(…)}: nothing where Java can do without, and otherwise a call
 * that gives no argument away. {@code TODO()} has any type, so a cast must choose among overloads.
 */
final class ConstructorCalls {
    /** By the name of each of the master's classes, the parameter types of each constructor that a subclass can call. */
    private final Map<String, List<List<String>>> ownConstructors = new HashMap<>();

    private final List<String> imports = new ArrayList<>(List.of("java.lang.*"));

    ConstructorCalls() {
        imports.addAll(DefaultImports.CLASSIC);
        imports.addAll(DefaultImports.YIELDING);
    }

    void add(Part part) {
        if (part.kind() == Part.Kind.IMPORT) {
            imports.add(0, part.code().withoutFinal(";").oneLine().replaceAll("^import| ", ""));
        } else if (part.kind() == Part.Kind.TYPE) {
            SyntaxTree syntax = SyntaxTree.of(part);
            for (ClassTree type : syntax.all(ClassTree.class)) {
                List<? extends Tree> written = type.getMembers().stream()
                        .filter(Declarations::isConstructor)
                        .toList();
                ownConstructors.put(
                        Declarations.name(type),
                        written.isEmpty()
                                ? List.of(List.of())
                                : written.stream()
                                        .filter(each -> !Declarations.has(each, Modifier.PRIVATE))
                                        .map(each -> erasedTypes(((MethodTree) each).getParameters(), syntax))
                                        .toList());
            }
        }
    }

    /** No line or one, for these statements of a constructor of {@code owner}. */
    List<String> stub(SyntaxTree syntax, ClassTree owner, MethodTree constructor, List<? extends Tree> statements) {
        return callsIn(statements)
                .flatMap(call -> stub(syntax, owner, constructor, call).stream())
                .toList();
    }

    private Optional<String> stub(
            SyntaxTree syntax, ClassTree owner, MethodTree constructor, MethodInvocationTree call) {
        if (Declarations.simpleName(call.getMethodSelect()).equals("super")) {
            return superArguments(syntax, owner, constructor, call)
                    .map(types -> syntax.code(call.getMethodSelect()).oneLine() + "(" + values(types) + ");");
        } else if (owner.getKind() == Tree.Kind.RECORD) {
            List<VariableTree> components = owner.getMembers().stream()
                    .filter(member -> member instanceof VariableTree && !Declarations.has(member, Modifier.STATIC))
                    .map(VariableTree.class::cast)
                    .toList();
            return Optional.of("this(" + values(erasedTypes(components, syntax)) + ");");
        }
        // The constructor that it hands over to may have no stub, so it calls the superclass's itself.
        return owner.getMembers().stream()
                .filter(Declarations::isConstructor)
                .map(MethodTree.class::cast)
                .flatMap(other -> callsIn(requireNonNull(other.getBody()).getStatements())
                        .filter(each ->
                                Declarations.simpleName(each.getMethodSelect()).equals("super"))
                        .flatMap(each -> stub(syntax, owner, other, each).stream()))
                .findFirst();
    }

    private static Stream<MethodInvocationTree> callsIn(List<? extends Tree> statements) {
        return statements.stream()
                .flatMap(statement -> statement instanceof ExpressionStatementTree line
                                && line.getExpression() instanceof MethodInvocationTree call
                                && isConstructorCall(call)
                        ? Stream.of(call)
                        : Stream.empty());
    }

    /** For a call of which only the arguments are a solution. */
    static String arguments(SyntaxTree syntax, MethodTree constructor, List<? extends Tree> arguments) {
        return values(arguments.stream()
                .map(each -> evidentType(each, constructor, syntax))
                .toList());
    }

    static boolean isConstructorCall(MethodInvocationTree call) {
        return Declarations.simpleName(call.getMethodSelect()).matches("super|this");
    }

    /** Empty if the call can go. A type is "" where no cast is needed, or none is known. */
    private Optional<List<String>> superArguments(
            SyntaxTree syntax, ClassTree owner, MethodTree constructor, MethodInvocationTree call) {
        List<List<String>> overloads = Stream.ofNullable(owner.getExtendsClause())
                .flatMap(parent -> constructorsOf(Declarations.simpleName(parent)).stream())
                .toList();
        if (call.getArguments().isEmpty() || overloads.contains(List.<String>of())) {
            return Optional.of(List.<String>of()).filter(none -> call.getMethodSelect() instanceof MemberSelectTree);
        }
        List<List<String>> rivals = overloads.stream()
                .filter(each -> each.size() == call.getArguments().size())
                .toList();
        if (rivals.size() == 1) {
            return Optional.of(Collections.nCopies(call.getArguments().size(), ""));
        }
        List<String> evident = call.getArguments().stream()
                .map(each -> evidentType(each, constructor, syntax))
                .toList();
        return Optional.of(evident.contains("") && !rivals.isEmpty() ? rivals.get(0) : evident);
    }

    /** None for a library's class. */
    private List<List<String>> constructorsOf(String name) {
        if (ownConstructors.containsKey(name)) {
            return ownConstructors.get(name);
        }
        return imports.stream()
                .map(text -> text.replace("*", name))
                .filter(text -> text.endsWith("." + name))
                .flatMap(full -> ModuleLayer.boot().modules().stream()
                        .flatMap(module -> Stream.ofNullable(Class.forName(module, full))))
                .limit(1)
                .flatMap(type -> Arrays.stream(type.getDeclaredConstructors()))
                .filter(each -> java.lang.reflect.Modifier.isPublic(each.getModifiers())
                        || java.lang.reflect.Modifier.isProtected(each.getModifiers()))
                .map(Constructor::getParameterTypes)
                .map(types -> Arrays.stream(types).map(Class::getCanonicalName).toList())
                .sorted(Comparator.comparing(List::toString))
                .toList();
    }

    /** That of a parameter, a literal, a new object or a text that is joined to something; otherwise "". */
    private static String evidentType(Tree value, MethodTree constructor, SyntaxTree syntax) {
        if (value instanceof BinaryTree sum && sum.getKind() == Tree.Kind.PLUS) {
            boolean isText = Stream.of(sum.getLeftOperand(), sum.getRightOperand())
                    .anyMatch(side -> evidentType(side, constructor, syntax).equals("String"));
            return isText ? "String" : "";
        }
        String text = syntax.code(value).oneLine();
        List<? extends VariableTree> named = constructor.getParameters().stream()
                .filter(parameter -> Declarations.name(parameter).equals(text))
                .toList();
        return named.isEmpty()
                ? VariableStubs.evidentType(text).replaceFirst("^var$", "")
                : erasedTypes(named, syntax).get(0);
    }

    /** A type variable gives "", as it means nothing in a subclass. */
    private static List<String> erasedTypes(List<? extends VariableTree> variables, SyntaxTree syntax) {
        Set<String> typeVariables = syntax.all(TypeParameterTree.class).stream()
                .map(each -> each.getName().toString())
                .collect(toSet());
        return variables.stream()
                .map(variable -> variable.getType().toString().replaceAll("<.*>", ""))
                .map(type -> typeVariables.contains(type.replace("[]", "")) ? "" : type)
                .toList();
    }

    private static String values(List<String> types) {
        return types.stream()
                .map(type -> (type.isEmpty() ? "" : "(" + type + ") ") + StubText.VALUE)
                .collect(joining(", "));
    }
}
