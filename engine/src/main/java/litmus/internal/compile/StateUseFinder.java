package litmus.internal.compile;

import com.sun.source.tree.ArrayAccessTree;
import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.javac.session.LastValue;
import org.jspecify.annotations.Nullable;

/** Builds a {@link StateUse} from the attributed trees that {@link UsageScanner} passes. */
final class StateUseFinder {
    private final Trees trees;
    private final Set<String> assigns = new HashSet<>();
    private final Set<String> exposes = new HashSet<>();
    private final Set<StateUse.Handover> handovers = new HashSet<>();
    private final Set<Trait> traits = EnumSet.noneOf(Trait.class);
    private final Set<String> fileNames = new HashSet<>();

    private JvmUse jvm = JvmUse.NONE;

    StateUseFinder(Trees trees) {
        this.trees = trees;
    }

    StateUse result() {
        StateUse found = new StateUse(
                Set.copyOf(assigns),
                Set.copyOf(exposes),
                Set.copyOf(handovers),
                Set.copyOf(traits),
                Set.copyOf(fileNames),
                jvm);
        return found.isEmpty() ? StateUse.NONE : found;
    }

    void literal(String text) {
        // Every check has its source as a literal, and few of those could match.
        if (text.lastIndexOf('.') > 0 && StateUse.FILE_NAME.matcher(text).matches()) {
            fileNames.add(text);
        }
    }

    void add(Trait trait) {
        traits.add(trait);
    }

    /** Takes note of a method or a constructor of this class of the JDK. */
    void jdkMember(String className, ExecutableElement member) {
        traits.addAll(JdkMembers.traitsOf(member));
        for (JvmState state : JvmState.readBy(className)) {
            boolean changesIt = state.isChangedBy(
                    className,
                    member.getSimpleName().toString(),
                    member.getModifiers().contains(Modifier.STATIC));
            jvm = jvm.plus(new JvmUse(Set.of(state), changesIt ? Set.of(state) : Set.of(), Set.of()));
            if (changesIt) {
                traits.add(Trait.REGISTERS_GLOBALLY);
            }
        }
    }

    void changesLibraries(Set<String> binaryNames) {
        jvm = jvm.plus(new JvmUse(Set.of(), Set.of(), Set.copyOf(binaryNames)));
    }

    /** Takes note of an operand of {@code +}. */
    void operand(TreePath operand) {
        if (Mutability.of(trees.getTypeMirror(operand)) != Mutability.JDK_VALUE) {
            traits.add(Trait.DESCRIBES_OBJECTS);
        }
    }

    /** Takes note of a name that stands for one of the session's variables. */
    void variable(String id, TreePath name) {
        boolean isAssigned = isAssigned(name);
        if (isAssigned) {
            assigns.add(id);
        }
        follow(id, name);
    }

    /** Takes note of a name that stands for a parameter of a top-level method. */
    void parameter(int index, TreePath name) {
        for (Tree outer : name) {
            // What captures the parameter keeps its object.
            if (outer instanceof LambdaExpressionTree
                    || (outer instanceof ClassTree type
                            && !type.getSimpleName().toString().startsWith("$JShell$"))) {
                exposes.add(StateUse.parameter(index));
            }
        }
        follow(StateUse.parameter(index), name);
    }

    /** Takes note of a field that the user's code declares. */
    void field(VariableElement field, TreePath declaration) {
        boolean isFinal = field.getModifiers().contains(Modifier.FINAL);
        if (field.getConstantValue() != null
                || !(field.getModifiers().contains(Modifier.STATIC) || isInEnum(declaration))) {
            return;
        }
        ExpressionTree value = ((VariableTree) declaration.getLeaf()).getInitializer();
        Mutability mutability = value == null
                ? Mutability.of(field.asType())
                : Mutability.ofValue(field.asType(), new TreePath(declaration, value), trees);
        traits.add(isFinal && mutability != Mutability.CHANGEABLE ? Trait.COMPUTED_CONSTANT : Trait.STATIC_STATE);
    }

    /** Follows an object that belongs to {@code subject} outwards, to where it is seen to be only read or is lost sight of. */
    private void follow(String subject, TreePath object) {
        TypeMirror type = trees.getTypeMirror(object);
        if (Mutability.of(type) != Mutability.CHANGEABLE) {
            return;
        }
        Tree tree = object.getLeaf();
        TreePath parent = object.getParentPath();
        Tree use = parent.getLeaf();
        if (use instanceof ParenthesizedTree) {
            follow(subject, parent);
        } else if (use instanceof ArrayAccessTree || (use instanceof MemberSelectTree && isField(parent))) {
            if (isAssigned(parent)) {
                exposes.add(subject);
            }
            follow(subject, parent);
        } else if (use instanceof MemberSelectTree
                && parent.getParentPath().getLeaf() instanceof MethodInvocationTree call
                && call.getMethodSelect().equals(use)) {
            followCall(subject, type, parent.getParentPath(), JdkMembers::readsItsTarget);
        } else if (use instanceof MethodInvocationTree call
                && call.getArguments().contains(tree)) {
            followArgument(subject, type, parent, call.getArguments().indexOf(tree));
        } else if (!isLastUse(use, type)) {
            exposes.add(subject);
        }
    }

    private void followArgument(String subject, @Nullable TypeMirror type, TreePath call, int index) {
        if (calledBy(call) instanceof ExecutableElement method && Symbols.isTopLevel(method) && !method.isVarArgs()) {
            handovers.add(new StateUse.Handover(subject, Symbols.id(method), index));
        } else {
            followCall(subject, type, call, JdkMembers::readsItsArguments);
        }
    }

    private void followCall(String subject, @Nullable TypeMirror type, TreePath call, Predicate<Element> onlyReads) {
        Element method = calledBy(call);
        if (method != null
                && JdkMembers.startsAStream(method)
                && Mutability.ofElements(type) != Mutability.CHANGEABLE) {
            followStream(subject, call);
        } else if (method != null && onlyReads.test(method)) {
            follow(subject, call);
        } else {
            exposes.add(subject);
        }
    }

    /** A stream of values changes nothing in its source, but looks at that for as long as it is kept. */
    private void followStream(String subject, TreePath stream) {
        String type = String.valueOf(trees.getTypeMirror(stream));
        TreePath parent = stream.getParentPath();
        if (!type.startsWith("java.util.stream.") && !type.contains("terator")) {
            return;
        } else if (parent.getLeaf() instanceof MemberSelectTree) {
            followStream(subject, parent.getParentPath());
        } else {
            exposes.add(subject);
        }
    }

    /** Whether {@code use} reads an object of this type and then has done with it. */
    private static boolean isLastUse(Tree use, @Nullable TypeMirror type) {
        if (use instanceof EnhancedForLoopTree) {
            boolean hasPlainIterator =
                    type instanceof ArrayType || String.valueOf(type).startsWith("java.util.");
            return hasPlainIterator && Mutability.ofElements(type) != Mutability.CHANGEABLE;
        }
        return use instanceof BinaryTree
                || use instanceof ExpressionStatementTree
                || (use instanceof VariableTree shown && shown.getName().contentEquals(LastValue.METHOD));
    }

    private static boolean isAssigned(TreePath target) {
        Tree tree = target.getLeaf();
        Tree use = target.getParentPath().getLeaf();
        return (use instanceof ParenthesizedTree && isAssigned(target.getParentPath()))
                || (use instanceof AssignmentTree plain && plain.getVariable().equals(tree))
                || (use instanceof CompoundAssignmentTree compound
                        && compound.getVariable().equals(tree))
                || (use instanceof UnaryTree && use.getKind().name().endsWith("CREMENT"));
    }

    /** The fields of an enum's constants last as long as static ones. */
    private static boolean isInEnum(TreePath declaration) {
        for (Tree outer : declaration) {
            if (outer instanceof MethodTree) {
                return false;
            } else if (outer.getKind() == Tree.Kind.ENUM) {
                return true;
            }
        }
        return false;
    }

    private boolean isField(TreePath select) {
        return trees.getElement(select) instanceof VariableElement;
    }

    private @Nullable Element calledBy(TreePath call) {
        return trees.getElement(new TreePath(call, ((MethodInvocationTree) call.getLeaf()).getMethodSelect()));
    }
}
