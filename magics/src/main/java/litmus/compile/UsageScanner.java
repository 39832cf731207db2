package litmus.compile;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import litmus.value.Names;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Usage} from attributed trees, where constants are not yet inlined. */
public final class UsageScanner extends TreeScanner<@Nullable Void, @Nullable Void> {
    private static final Pattern ONLY_READS = Pattern.compile("print.*|display|format|[A-Z_]+");
    private static final Pattern IMMUTABLE =
            Pattern.compile("java\\.lang\\.(String|Integer|Long|Double|Boolean|Character)");

    private final Trees trees;
    private final Set<Element> seen = new HashSet<>();
    private final Set<String> uses = new HashSet<>();
    private final Set<String> writes = new HashSet<>();
    private final Set<String> assigns = new HashSet<>();
    private final Set<String> libraries = new HashSet<>();
    private boolean calls;
    /** Kept here, as a TreePathScanner would pass over the tree that it starts from, which may be a lone name. */
    private TreePath path;

    private UsageScanner(TreePath path, Trees trees) {
        this.path = path;
        this.trees = trees;
    }

    public static Usage of(TreePath parent, Tree tree, Trees trees) {
        UsageScanner scanner = new UsageScanner(parent, trees);
        scanner.scan(tree, null);
        return new Usage(
                Set.copyOf(scanner.uses),
                Set.copyOf(scanner.writes),
                Set.copyOf(scanner.assigns),
                scanner.libraries.hashCode(),
                scanner.calls);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) {
            return null;
        }
        if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree || tree instanceof MemberReferenceTree) {
            use(element(tree));
        }
        calls |= tree instanceof LambdaExpressionTree
                || tree instanceof MemberReferenceTree
                || (tree instanceof NewClassTree creation && creation.getClassBody() != null)
                || (tree instanceof MethodInvocationTree call && !isConstructorCall(call))
                || (tree instanceof BinaryTree sum
                        && (isObject(sum.getLeftOperand()) || isObject(sum.getRightOperand())));
        if (tree instanceof AssignmentTree assignment) {
            write(assignment.getVariable());
            if (assignment.getVariable() instanceof IdentifierTree variable) {
                definition(variable).ifPresent(assigns::add);
            }
        } else if (tree instanceof CompoundAssignmentTree assignment) {
            write(assignment.getVariable());
        } else if (tree instanceof UnaryTree unary && unary.getKind().name().endsWith("CREMENT")) {
            write(unary.getExpression());
        } else if (tree instanceof ExpressionStatementTree statement
                && statement.getExpression() instanceof MethodInvocationTree call) {
            writeThrough(call);
        }
        TreePath parent = path;
        path = new TreePath(parent, tree);
        super.scan(tree, null);
        path = parent;
        return null;
    }

    /** A call whose result is dropped is made for its effect, on its target or on what it is given. */
    private void writeThrough(MethodInvocationTree call) {
        if (call.getMethodSelect() instanceof MemberSelectTree method) {
            write(method.getExpression());
        }
        Element method = element(call.getMethodSelect());
        if (method != null
                && !String.valueOf(method.getEnclosingElement()).startsWith("litmus.")
                && !ONLY_READS.matcher(method.getSimpleName()).matches()) {
            call.getArguments().stream()
                    .filter(this::isObject)
                    .filter(IdentifierTree.class::isInstance)
                    .forEach(this::write);
        }
    }

    private void write(ExpressionTree target) {
        if (target instanceof MemberSelectTree member) {
            write(member.getExpression());
        } else if (target instanceof ArrayAccessTree element) {
            write(element.getExpression());
        } else if (target instanceof MethodInvocationTree call
                && call.getMethodSelect() instanceof MemberSelectTree method) {
            write(method.getExpression());
        } else if (target instanceof IdentifierTree) {
            definition(target).ifPresent(writes::add);
        }
    }

    private void use(@Nullable Element element) {
        if (element == null || !isMember(element) || !seen.add(element)) {
            return;
        }
        Optional<String> definition = Symbols.definitionOf(element);
        if (definition.isPresent()) {
            uses.add(definition.get());
        } else if ((element instanceof TypeElement ? element : element.getEnclosingElement())
                instanceof TypeElement owner) {
            String name = owner.getQualifiedName().toString();
            if (!Names.isSessionClass(name) && !name.startsWith("litmus.check.")) {
                libraries.add(name);
            }
        }
    }

    private Optional<String> definition(Tree name) {
        Element element = element(name);
        return element != null && isMember(element) ? Symbols.definitionOf(element) : Optional.empty();
    }

    private static boolean isMember(Element element) {
        ElementKind kind = element.getKind();
        return kind.isClass() || kind.isInterface() || kind.isField() || kind == ElementKind.METHOD;
    }

    /** Whether it is a value that can change, or has a {@code toString} of its own. */
    private boolean isObject(ExpressionTree value) {
        TypeMirror type = trees.getTypeMirror(new TreePath(path, value));
        return type != null
                && (type.getKind() == TypeKind.ARRAY
                        || (type instanceof DeclaredType declared
                                && !IMMUTABLE
                                        .matcher(declared.asElement().toString())
                                        .matches()));
    }

    private static boolean isConstructorCall(MethodInvocationTree call) {
        return call.getMethodSelect() instanceof IdentifierTree name
                && (name.getName().contentEquals("super") || name.getName().contentEquals("this"));
    }

    private @Nullable Element element(Tree tree) {
        return trees.getElement(new TreePath(path, tree));
    }
}
