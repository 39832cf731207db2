package litmus.internal.export.program;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewArrayTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import litmus.internal.compile.JdkMembers;
import litmus.internal.compile.Mutability;
import litmus.internal.export.text.JavaCode;
import org.jspecify.annotations.Nullable;

/**
 * Tells code that changes no object which was there before it ran. The session takes any call on an object of the user's
 * for a change. This looks into the methods.
 */
final class ReadOnlyCode {
    private static final Pattern HARMLESS = Pattern.compile("litmus\\..*|org\\.(junit|assertj|hamcrest)\\..*"
            + "|java\\.lang\\.(Math|StrictMath|Enum|Class|Comparable|Iterable|CharSequence|Number|Throwable|Record)\\..*"
            + "|java\\.lang\\.(Object\\.(equals|hashCode|toString|getClass|clone|<init>)|\\w+(Exception|Error)\\.<init>)|Array\\.clone"
            + "|java\\.util\\.(Objects|Optional\\w*|Comparator|stream\\.Collectors)\\..*"
            + "|java\\.util\\.((List|Set|Map)\\.(of|copyOf|entry|entrySet|forEach)|Map\\.Entry\\.get\\w+|Arrays\\.(asList|copyOf\\w*))"
            + "|java\\.util\\.Collections\\.(unmodifiable\\w+|empty\\w+|min|max|frequency)");
    private static final Pattern CONTAINER =
            Pattern.compile("java\\.(util\\.\\w*(List|Set|Map|Deque|Queue|StringJoiner)|lang\\.StringBuilder)");
    /** What the JDK and the checks call on the objects that they are given. */
    private static final Set<String> CALLED_BACK =
            Set.of("equals", "hashCode", "toString", "compareTo", "compare", "iterator", "match", "size", "get");

    private final AttributedSources sources;
    private final Trees trees;
    private final Map<String, List<TreePath>> methodsByName = new HashMap<>();
    private final Set<Element> declared = new HashSet<>();

    ReadOnlyCode(AttributedSources sources) {
        this.sources = sources;
        this.trees = sources.trees();
        for (TreePath method : sources.all(MethodTree.class)) {
            methodsByName
                    .computeIfAbsent(((MethodTree) method.getLeaf()).getName().toString(), name -> new ArrayList<>())
                    .add(method);
        }
        sources.all(ClassTree.class).forEach(type -> declared.add(trees.getElement(type)));
    }

    boolean accepts(TreePath code) {
        Set<Tree> seen = new HashSet<>();
        return onlyReads(code, seen)
                && CALLED_BACK.stream()
                        .flatMap(this::methodsNamed)
                        .filter(this::overridesTheJdk)
                        .allMatch(method -> onlyReads(method, seen));
    }

    private boolean onlyReads(TreePath code, Set<Tree> seen) {
        return !seen.add(code.getLeaf())
                || AttributedSources.within(code, Tree.class).stream().allMatch(part -> isHarmless(part, seen));
    }

    private boolean isHarmless(TreePath path, Set<Tree> seen) {
        Tree tree = path.getLeaf();
        Optional<ExpressionTree> assigned = JavaCode.assignedBy(tree);
        if (assigned.isPresent()) {
            return isOwn(new TreePath(path, assigned.get()));
        } else if (tree instanceof TryTree attempt) {
            return attempt.getResources().isEmpty();
        } else if (tree instanceof EnhancedForLoopTree loop) {
            TypeMirror type = trees.getTypeMirror(new TreePath(path, loop.getExpression()));
            return type instanceof ArrayType
                    || CONTAINER.matcher(erased(type)).matches()
                    || erased(type).equals("java.util.Collection");
        }
        boolean isCall = tree instanceof MethodInvocationTree
                || tree instanceof NewClassTree
                || tree instanceof MemberReferenceTree;
        return !isCall
                || (trees.getElement(path) instanceof ExecutableElement method && isHarmlessCall(path, method, seen));
    }

    private boolean isHarmlessCall(TreePath call, ExecutableElement method, Set<Tree> seen) {
        Element owner = requireNonNull(method.getEnclosingElement());
        if (declared.contains(owner)) {
            // Any method of the name may override it. An interface may also be a lambda, which could do anything.
            boolean mayBeLambda = method.getModifiers().contains(Modifier.ABSTRACT)
                    && sources.task().getElements().isFunctionalInterface((TypeElement) owner);
            return !mayBeLambda
                    && (method.getKind() == ElementKind.CONSTRUCTOR
                            ? isHarmlessConstructor(method, seen)
                            : methodsNamed(method.getSimpleName().toString()).allMatch(each -> onlyReads(each, seen)));
        }
        return JdkMembers.readsItsTarget(method)
                || JdkMembers.readsItsArguments(method)
                || JdkMembers.startsAStream(method)
                || Mutability.isJdkValue(owner.toString())
                || HARMLESS.matcher(JdkMembers.nameOf(method)).matches()
                || (owner.toString().startsWith("java.util.stream.")
                        && receiverOf(call).filter(this::isNamed).isEmpty())
                || (CONTAINER.matcher(owner.toString()).matches()
                        && (method.getKind() == ElementKind.CONSTRUCTOR
                                || receiverOf(call).filter(this::isNew).isPresent()));
    }

    private boolean isHarmlessConstructor(ExecutableElement constructor, Set<Tree> seen) {
        TreePath type = trees.getPath(constructor.getEnclosingElement());
        return type != null
                && ((ClassTree) type.getLeaf())
                        .getMembers().stream()
                                .filter(member -> !(member instanceof ClassTree)
                                        && (!(member instanceof MethodTree method)
                                                || method.getName().contentEquals("<init>")))
                                .allMatch(member -> onlyReads(new TreePath(type, member), seen));
    }

    /** A local variable, an element of a new array, or a field of the object that is being made. */
    private boolean isOwn(TreePath target) {
        if (target.getLeaf() instanceof ArrayAccessTree element) {
            return isNew(new TreePath(target, element.getExpression()));
        }
        Element variable = trees.getElement(target);
        return variable != null
                && (!variable.getKind().isField()
                        || (!variable.getModifiers().contains(Modifier.STATIC)
                                && target.getLeaf().toString().matches("(this\\.)?[^.]+")
                                && isInConstructor(target)));
    }

    private static boolean isInConstructor(TreePath code) {
        for (Tree outer : code) {
            if (outer instanceof MethodTree method) {
                return method.getName().contentEquals("<init>");
            }
        }
        return false;
    }

    /** Whether it is an object that the code has made itself, or a local variable that only ever holds one. */
    private boolean isNew(TreePath object) {
        if (object.getLeaf() instanceof MethodInvocationTree) {
            return erased(trees.getTypeMirror(object)).equals("java.lang.StringBuilder")
                    && receiverOf(object).filter(this::isNew).isPresent();
        }
        Element variable = object.getLeaf() instanceof IdentifierTree ? trees.getElement(object) : null;
        TreePath declaration =
                variable != null && variable.getKind() == ElementKind.LOCAL_VARIABLE ? trees.getPath(variable) : null;
        if (declaration == null) {
            return object.getLeaf() instanceof NewClassTree;
        }
        ExpressionTree value = ((VariableTree) declaration.getLeaf()).getInitializer();
        return (value instanceof NewClassTree || value instanceof NewArrayTree)
                && AttributedSources.within(declaration.getParentPath(), AssignmentTree.class).stream()
                        .noneMatch(path -> Objects.equals(
                                variable,
                                trees.getElement(new TreePath(path, ((AssignmentTree) path.getLeaf()).getVariable()))));
    }

    private boolean isNamed(TreePath receiver) {
        return trees.getElement(receiver) instanceof VariableElement;
    }

    private static Optional<TreePath> receiverOf(TreePath call) {
        return call.getLeaf() instanceof MethodInvocationTree invocation
                        && invocation.getMethodSelect() instanceof MemberSelectTree select
                ? Optional.of(new TreePath(new TreePath(call, select), select.getExpression()))
                : Optional.empty();
    }

    private boolean overridesTheJdk(TreePath path) {
        ExecutableElement method = (ExecutableElement) trees.getElement(path);
        return inherits(requireNonNull(method.getEnclosingElement()).asType(), method.getSimpleName());
    }

    /** Whether a supertype from outside the sources has a method of this name. */
    private boolean inherits(TypeMirror type, CharSequence name) {
        Types types = sources.task().getTypes();
        return types.directSupertypes(type).stream()
                .anyMatch(parent -> inherits(parent, name)
                        || (!declared.contains(types.asElement(parent))
                                && types.asElement(parent).getEnclosedElements().stream()
                                        .anyMatch(
                                                member -> member.getSimpleName().contentEquals(name))));
    }

    private Stream<TreePath> methodsNamed(String name) {
        return methodsByName.getOrDefault(name, List.of()).stream();
    }

    private static String erased(@Nullable TypeMirror type) {
        return type instanceof DeclaredType named ? named.asElement().toString() : "";
    }
}
