package litmus.internal.mutate;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ConditionalExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import litmus.internal.source.Source;
import org.jspecify.annotations.Nullable;

/** The attributed trees of one compilation unit, with their places in the user's own text. */
final class WrittenCode {
    final Source source;
    private final JavacTask task;
    private final Trees trees;
    private final CompilationUnitTree unit;
    private final IntUnaryOperator origin;

    /** {@code origin} maps an offset in the unit to one in {@code source}. */
    WrittenCode(JavacTask task, CompilationUnitTree unit, Source source, IntUnaryOperator origin) {
        this.task = task;
        this.trees = Trees.instance(task);
        this.unit = unit;
        this.source = source;
        this.origin = origin;
    }

    int start(Tree tree) {
        return origin.applyAsInt((int) trees.getSourcePositions().getStartPosition(unit, tree));
    }

    int end(Tree tree) {
        return origin.applyAsInt((int) trees.getSourcePositions().getEndPosition(unit, tree) - 1) + 1;
    }

    String text(Tree tree) {
        return source.text().substring(start(tree), end(tree));
    }

    /** False for what javac or Lombok has added. Lombok gives its trees the place of an annotation or a variable. */
    boolean isWritten(TreePath path) {
        Tree tree = path.getLeaf();
        SourcePositions positions = trees.getSourcePositions();
        long from = positions.getStartPosition(unit, tree);
        if (from < 0 || positions.getEndPosition(unit, tree) <= from || start(tree) >= end(tree)) {
            return false;
        }
        Tree parent = path.getParentPath().getLeaf();
        char first = source.text().charAt(start(tree));
        if (parent instanceof MethodTree && tree instanceof BlockTree) {
            return first == '{';
        }
        return first != '@' && !(parent instanceof BlockTree && start(tree) < start(parent));
    }

    /** The offset of the operator that follows this operand. */
    int operatorAfter(Tree operand) {
        String text = source.text();
        int at = end(operand);
        while (Character.isWhitespace(text.charAt(at)) || text.startsWith("//", at) || text.startsWith("/*", at)) {
            at = text.startsWith("/*", at)
                    ? text.indexOf("*/", at + 2) + 2
                    : text.startsWith("//", at) ? text.indexOf('\n', at) : at + 1;
        }
        return at;
    }

    @Nullable
    Element element(TreePath path) {
        return trees.getElement(path);
    }

    /** As {@link #nameOf}, for the type of an expression. */
    String typeOf(TreePath expression) {
        return nameOf(trees.getTypeMirror(expression));
    }

    /** The package of the method that is called, or an empty text. */
    String packageOf(TreePath call) {
        Element method = element(call);
        return method == null
                ? ""
                : task.getElements().getPackageOf(method).getQualifiedName().toString();
    }

    /** As {@link #nameOf}, for what a method or a lambda returns. */
    String resultOf(TreePath function) {
        if (element(function) instanceof ExecutableElement method) {
            return nameOf(method.getReturnType());
        }
        if (!(trees.getTypeMirror(function) instanceof DeclaredType type)
                || !(type.asElement() instanceof TypeElement functional)) {
            return "";
        }
        return ElementFilter.methodsIn(task.getElements().getAllMembers(functional)).stream()
                .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT)
                        && !method.toString().matches("equals\\(java.lang.Object\\)|(hashCode|toString)\\(\\)"))
                .findFirst()
                .map(method -> nameOf(((ExecutableType) task.getTypes().asMemberOf(type, method)).getReturnType()))
                .orElse("");
    }

    /** Whether javac works the expression out itself. No operator is then left to run, and some places demand that. */
    boolean isConstant(TreePath path) {
        Predicate<Tree> part = tree -> isConstant(new TreePath(path, tree));
        Tree tree = path.getLeaf();
        if (tree instanceof BinaryTree binary) {
            return part.test(binary.getRightOperand()) && part.test(binary.getLeftOperand());
        } else if (tree instanceof UnaryTree unary) {
            return part.test(unary.getExpression());
        } else if (tree instanceof ParenthesizedTree group) {
            return part.test(group.getExpression());
        } else if (tree instanceof TypeCastTree cast) {
            return part.test(cast.getExpression());
        } else if (tree instanceof ConditionalExpressionTree choice) {
            return part.test(choice.getCondition())
                    && part.test(choice.getTrueExpression())
                    && part.test(choice.getFalseExpression());
        }
        return tree instanceof LiteralTree
                ? tree.getKind() != Tree.Kind.NULL_LITERAL
                : element(path) instanceof VariableElement variable && variable.getConstantValue() != null;
    }

    /** Whether the tree, or one inside it, is accepted. */
    static boolean holds(TreePath top, Predicate<TreePath> isSought) {
        boolean[] found = {isSought.test(top)};
        new TreePathScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                found[0] = found[0] || (tree != null && isSought.test(new TreePath(getCurrentPath(), tree)));
                return found[0] ? null : super.scan(tree, null);
            }
        }.scan(top, null);
        return found[0];
    }

    static Tree withoutParentheses(Tree tree) {
        return tree instanceof ParenthesizedTree group ? withoutParentheses(group.getExpression()) : tree;
    }

    /** A primitive's keyword, a class's qualified name, or "?" for an array or a type variable. */
    private static String nameOf(@Nullable TypeMirror type) {
        if (type instanceof DeclaredType declared && declared.asElement() instanceof TypeElement named) {
            return named.getQualifiedName().toString();
        }
        return type != null && (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID)
                ? type.getKind().name().toLowerCase(Locale.ROOT)
                : "?";
    }
}
