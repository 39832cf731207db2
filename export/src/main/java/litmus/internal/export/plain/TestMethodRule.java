package litmus.internal.export.plain;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.CaseTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ThrowTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.program.PlainProgram;
import litmus.internal.export.text.JavaCode;

/** Tidies what was generated around the user's code: a fixture becomes a variable, and a needless {@code throws} goes. */
final class TestMethodRule implements FileRewriter.Rule {
    private final FileRewriter source;
    private final boolean isGeneratedClass;
    private final Map<Tree, String> fixtureNames = new HashMap<>();

    /** {@code isGeneratedClass} is false for a class of the user's, whose methods stay as they are. */
    TestMethodRule(FileRewriter source, boolean isGeneratedClass) {
        this.isGeneratedClass = isGeneratedClass;
        this.source = source;
    }

    @Override
    public Optional<String> rewrite(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof ExpressionStatementTree statement
                && source.meanings
                        .calledBy(new TreePath(path, statement.getExpression()))
                        .endsWith("." + PlainProgram.FIXTURE_BODY)) {
            return Optional.of(withFixture(TreePaths.target(new TreePath(path, statement.getExpression()))
                    .orElseThrow()));
        } else if (tree instanceof IdentifierTree) {
            return fixtureAround(path).flatMap(fixture -> asMemberOf(fixture, path));
        } else if (tree instanceof MethodTree method
                && isGenerated(method)
                && !mayThrow(new TreePath(path, method.getBody()))) {
            return Optional.of(source.inside(path)
                    .replaceFirst("(?m)^((public |static )*void \\w+\\(\\)) throws [\\w.]+ \\{", "$1 {"));
        }
        return Optional.empty();
    }

    private String withFixture(TreePath creation) {
        TreePath body = AttributedSources.within(creation, MethodTree.class).stream()
                .filter(TestMethodRule::isFixtureBody)
                .findFirst()
                .orElseThrow();
        TypeElement subclass = (TypeElement) source.trees.getElement(body.getParentPath());
        TypeMirror type = subclass.getInterfaces().isEmpty()
                ? subclass.getSuperclass()
                : subclass.getInterfaces().get(0);
        boolean isAbstract = source.types.asElement(type).getModifiers().contains(Modifier.ABSTRACT);
        String declaration = source.imports.typeName(type) + " " + nameOf(body) + " = new "
                + source.imports.typeName(type) + "()" + (isAbstract ? " {}" : "");
        String statements = source.statements(new TreePath(body, ((MethodTree) body.getLeaf()).getBody()));
        return source.meanings.isA(type, "java.lang.AutoCloseable")
                ? JavaCode.block("try (" + declaration + ")", statements)
                : declaration + ";\n" + statements;
    }

    private Optional<String> asMemberOf(TreePath body, TreePath name) {
        Element member = source.trees.getElement(name);
        Element subclass = source.trees.getElement(body.getParentPath());
        boolean isOwnThis = name.getLeaf().toString().matches("this|super")
                && TreePaths.outer(name, ClassTree.class)
                        .findFirst()
                        .orElseThrow()
                        .getLeaf()
                        .equals(body.getParentPath().getLeaf());
        if (isOwnThis) {
            return Optional.of(nameOf(body));
        }
        boolean isInherited = member != null
                && !Objects.equals(member.getEnclosingElement(), subclass)
                && !(name.getParentPath().getLeaf() instanceof CaseTree
                        && member.getKind() == ElementKind.ENUM_CONSTANT)
                && source.elements.getAllMembers((TypeElement) subclass).contains(member)
                && TreePaths.outer(name, ClassTree.class)
                        .takeWhile(type ->
                                !type.getLeaf().equals(body.getParentPath().getLeaf()))
                        .noneMatch(inner -> source.elements
                                .getAllMembers((TypeElement) source.trees.getElement(inner))
                                .contains(member));
        if (!isInherited) {
            return Optional.empty();
        }
        boolean isStatic = member.getModifiers().contains(Modifier.STATIC) || member instanceof TypeElement;
        return Optional.of((isStatic
                        ? source.imports.typeName(source.types.erasure(
                                requireNonNull(member.getEnclosingElement()).asType()))
                        : nameOf(body))
                + "." + name.getLeaf());
    }

    private String nameOf(TreePath body) {
        return fixtureNames.computeIfAbsent(body.getLeaf(), key -> source.newName("fixture", body));
    }

    private static Optional<TreePath> fixtureAround(TreePath path) {
        return TreePaths.outer(path, MethodTree.class)
                .filter(TestMethodRule::isFixtureBody)
                .findFirst();
    }

    private static boolean isFixtureBody(TreePath method) {
        return ((MethodTree) method.getLeaf()).getName().contentEquals(PlainProgram.FIXTURE_BODY);
    }

    private boolean isGenerated(MethodTree method) {
        return isGeneratedClass
                && method.getThrows().size() == 1
                && method.getModifiers().getAnnotations().stream()
                        .anyMatch(mark -> mark.getAnnotationType()
                                .toString()
                                .matches("([\\w.]+\\.)?(Test|Before\\w*|After\\w*)"));
    }

    /** Whether anything in it declares a checked exception, but for the code that is expected to throw. */
    private boolean mayThrow(TreePath body) {
        List<TypeMirror> thrown = new ArrayList<>();
        AttributedSources.walk(body, path -> {
            Tree tree = path.getLeaf();
            if ((tree instanceof MethodInvocationTree || tree instanceof NewClassTree)
                    && source.trees.getElement(path) instanceof ExecutableElement called) {
                thrown.addAll(called.getThrownTypes());
            } else if (tree instanceof ThrowTree statement) {
                thrown.add(source.meanings.typeOf(new TreePath(path, statement.getExpression())));
            } else if (tree instanceof TryTree attempt
                    && !attempt.getResources().isEmpty()) {
                thrown.add(source.elements.getTypeElement("java.lang.Exception").asType());
            }
            return !(tree instanceof LambdaExpressionTree
                    && source.meanings.wordOf(path.getParentPath()).contains("_THROWS_"));
        });
        return thrown.stream()
                .anyMatch(type -> !source.meanings.isA(type, "java.lang.RuntimeException")
                        && !source.meanings.isA(type, "java.lang.Error"));
    }
}
