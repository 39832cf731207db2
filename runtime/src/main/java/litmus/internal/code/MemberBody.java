package litmus.internal.code;

import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.EnhancedForLoopTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TryTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * What stands in one declaration, and where it leads. Of a class that is only its header and its initializer blocks,
 * since each of its members has a body of its own.
 */
final class MemberBody extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private static final Map<Tree.Kind, String> LOOPS = Map.of(
            Tree.Kind.FOR_LOOP, "a for loop",
            Tree.Kind.ENHANCED_FOR_LOOP, "a for loop",
            Tree.Kind.WHILE_LOOP, "a while loop",
            Tree.Kind.DO_WHILE_LOOP, "a do loop");
    private static final Set<String> CALLING_TO_STRING =
            Set.of("print", "println", "printf", "format", "formatted", "append", "valueOf", "toString");

    /** {@code isCall} if following it can be a step of a recursion. */
    record Link(Element target, boolean isCall, TreePath at) {}

    /** A call that may run a method of any class of the user's of which the code makes objects. */
    record OpenCall(ExecutableElement method, TypeElement receiver, TreePath at) {}

    record Loop(String kind, TreePath at) {}

    record Mention(List<String> names, TreePath at) {}

    final List<Link> links = new ArrayList<>();
    final List<OpenCall> openCalls = new ArrayList<>();
    final List<Loop> loops = new ArrayList<>();
    final List<Mention> mentions = new ArrayList<>();
    final List<TreePath> stubs = new ArrayList<>();
    final List<TreePath> unresolved = new ArrayList<>();
    /** The user's classes of which it makes objects. */
    final Set<TypeElement> created = new LinkedHashSet<>();

    private final OwnDeclarations own;
    /** False in an initializer, which runs once, outside its lambdas. */
    private boolean runsAtEachCall;

    MemberBody(TreePath declaration, OwnDeclarations own) {
        this.own = own;
        Element element = own.trees.getElement(declaration);
        runsAtEachCall = element instanceof ExecutableElement;
        if (declaration.getLeaf() instanceof ClassTree type) {
            List<@Nullable Tree> pieces = new ArrayList<>(type.getImplementsClause());
            pieces.add(type.getExtendsClause());
            type.getMembers().stream().filter(BlockTree.class::isInstance).forEach(pieces::add);
            pieces.forEach(piece -> scanChild(declaration, piece));
            return;
        }
        scan(declaration, null);
        if (element instanceof VariableElement) {
            own.storedCode().in(element).forEach(this::scanStored);
        } else if (element.getKind() == ElementKind.CONSTRUCTOR
                && element.getEnclosingElement() instanceof TypeElement type) {
            links.add(new Link(type, false, declaration));
            ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
                    .filter(field -> !field.getModifiers().contains(Modifier.STATIC))
                    .forEach(field -> link(field, false, declaration));
        }
    }

    /** What other code stores in a field counts for its class or its lambda, and not for how it was computed. */
    private void scanStored(TreePath code) {
        if (code.getLeaf() instanceof NewClassTree creation && creation.getClassBody() == null) {
            scanChild(code, creation.getIdentifier());
            noteCreation(own.trees.getElement(code));
        } else {
            scan(code, null);
        }
    }

    private void scanChild(TreePath parent, @Nullable Tree child) {
        if (child != null) {
            scan(new TreePath(parent, child), null);
        }
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null && LOOPS.containsKey(tree.getKind())) {
            loops.add(new Loop(LOOPS.get(tree.getKind()), child(tree)));
        }
        return tree instanceof AnnotationTree ? null : super.scan(tree, null);
    }

    @Override
    public @Nullable Void visitClass(ClassTree local, @Nullable Void unused) {
        Element type = own.trees.getElement(getCurrentPath());
        if (type != null) {
            link(type, false, getCurrentPath());
            type.getEnclosedElements().forEach(member -> link(member, true, getCurrentPath()));
        }
        return null;
    }

    @Override
    public @Nullable Void visitLambdaExpression(LambdaExpressionTree lambda, @Nullable Void unused) {
        boolean outer = runsAtEachCall;
        runsAtEachCall = true;
        super.visitLambdaExpression(lambda, null);
        runsAtEachCall = outer;
        return null;
    }

    @Override
    public @Nullable Void visitIdentifier(IdentifierTree identifier, @Nullable Void unused) {
        if (!identifier.getName().toString().matches("this|super") || isCalled()) {
            note(null, runsAtEachCall);
        }
        return null;
    }

    @Override
    public @Nullable Void visitMemberSelect(MemberSelectTree select, @Nullable Void unused) {
        if (!select.getIdentifier().toString().matches("this|super|class")) {
            note(select.getExpression(), runsAtEachCall);
        }
        return super.visitMemberSelect(select, null);
    }

    @Override
    public @Nullable Void visitMemberReference(MemberReferenceTree reference, @Nullable Void unused) {
        note(reference.getQualifierExpression(), true);
        if (reference.getMode() == MemberReferenceTree.ReferenceMode.NEW) {
            noteCreation(own.trees.getElement(getCurrentPath()));
        }
        return super.visitMemberReference(reference, null);
    }

    @Override
    public @Nullable Void visitNewClass(NewClassTree creation, @Nullable Void unused) {
        super.visitNewClass(creation, null);
        note(null, runsAtEachCall);
        noteCreation(own.trees.getElement(getCurrentPath()));
        Call.at(getCurrentPath(), own).ifPresent(this::noteCallbacks);
        return null;
    }

    @Override
    public @Nullable Void visitMethodInvocation(MethodInvocationTree call, @Nullable Void unused) {
        Call.at(getCurrentPath(), own).ifPresent(this::noteCallbacks);
        return super.visitMethodInvocation(call, null);
    }

    @Override
    public @Nullable Void visitEnhancedForLoop(EnhancedForLoopTree loop, @Nullable Void unused) {
        callImplicitly(loop.getExpression(), "iterator");
        return super.visitEnhancedForLoop(loop, null);
    }

    @Override
    public @Nullable Void visitTry(TryTree statement, @Nullable Void unused) {
        statement.getResources().forEach(resource -> callImplicitly(resource, "close"));
        return super.visitTry(statement, null);
    }

    @Override
    public @Nullable Void visitBinary(BinaryTree binary, @Nullable Void unused) {
        if (binary.getKind() == Tree.Kind.PLUS) {
            callImplicitly(binary.getLeftOperand(), "toString");
            callImplicitly(binary.getRightOperand(), "toString");
        }
        return super.visitBinary(binary, null);
    }

    @Override
    public @Nullable Void visitCompoundAssignment(CompoundAssignmentTree assignment, @Nullable Void unused) {
        callImplicitly(assignment.getExpression(), "toString");
        return super.visitCompoundAssignment(assignment, null);
    }

    private boolean isCalled() {
        return getCurrentPath().getParentPath().getLeaf() instanceof MethodInvocationTree call
                && call.getMethodSelect().equals(getCurrentPath().getLeaf());
    }

    /** Notes what the current tree names. */
    private void note(@Nullable ExpressionTree qualifier, boolean isCall) {
        TreePath at = getCurrentPath();
        Element element = own.trees.getElement(at);
        if (element == null || element.asType().getKind() == TypeKind.ERROR) {
            unresolved.add(at);
        } else if (element instanceof TypeElement) {
            mentions.add(new Mention(List.of(own.fullNameOf(element)), at));
            link(element, false, at);
        } else if (element.getEnclosingElement() instanceof TypeElement owner
                && (element instanceof ExecutableElement || element.getKind().isField())) {
            TypeElement receiver = qualifier == null ? implicitReceiver(owner) : classOf(qualifier);
            if (owner.getQualifiedName().toString().startsWith("litmus.") && !own.isOwn(owner)) {
                if (element.getSimpleName().toString().matches("NOT_WRITTEN_YET|TODO")) {
                    stubs.add(at);
                }
            } else if (receiver != null) {
                mention(element, owner, receiver);
                if (element instanceof ExecutableElement method && isVirtual(method, qualifier)) {
                    dispatch(method, receiver, isCall);
                    if (qualifier != null && receiver.getQualifiedName().contentEquals(Object.class.getName())) {
                        dispatchOnOrigins(method, child(qualifier), isCall);
                    }
                } else {
                    link(element, isCall, at);
                }
            }
        }
    }

    /** The innermost class around the code that has the members of {@code owner}. */
    private TypeElement implicitReceiver(TypeElement owner) {
        for (TreePath path = getCurrentPath(); path != null; path = path.getParentPath()) {
            if (path.getLeaf() instanceof ClassTree
                    && own.trees.getElement(path) instanceof TypeElement type
                    && own.supertypesOf(type).contains(owner)) {
                return type;
            }
        }
        return owner;
    }

    private void mention(Element member, TypeElement owner, TypeElement receiver) {
        if (member.getKind() == ElementKind.CONSTRUCTOR) {
            return;
        }
        Set<String> names = new LinkedHashSet<>();
        names.add(own.fullNameOf(member));
        names.add(own.fullNameOf(receiver) + "." + member.getSimpleName());
        if (member instanceof ExecutableElement method) {
            own.overriddenBy(method, owner).stream()
                    .filter(other -> own.isOwn(other) == own.isOwn(method))
                    .forEach(other -> names.add(own.fullNameOf(other)));
        }
        if (!own.isOwn(receiver)) {
            names.add(own.fullNameOf(receiver));
        }
        mentions.add(new Mention(List.copyOf(names), getCurrentPath()));
    }

    private static boolean isVirtual(ExecutableElement method, @Nullable ExpressionTree qualifier) {
        boolean isOfSuper = qualifier instanceof MemberSelectTree select
                ? select.getIdentifier().contentEquals("super")
                : qualifier instanceof IdentifierTree name && name.getName().contentEquals("super");
        return method.getKind() == ElementKind.METHOD
                && !isOfSuper
                && !method.getModifiers().contains(Modifier.STATIC)
                && !method.getModifiers().contains(Modifier.PRIVATE);
    }

    /** On a type of the user's, a call may run the method of any subtype. */
    private void dispatch(ExecutableElement method, TypeElement receiver, boolean isCall) {
        if (own.isOwn(receiver)) {
            link(method, isCall, getCurrentPath());
            own.implementations(method, receiver).forEach(each -> link(each, isCall, getCurrentPath()));
        }
        openCalls.add(new OpenCall(method, receiver, getCurrentPath()));
    }

    /** Any value may be an {@code Object}, so only where this one was made tells whose method runs. */
    private void dispatchOnOrigins(ExecutableElement method, TreePath receiver, boolean isCall) {
        for (TreePath creation : own.storedCode().creationsOf(receiver)) {
            TypeElement type = own.classOf(own.trees.getTypeMirror(creation));
            if (type != null) {
                link(own.implementation(method, type), isCall, getCurrentPath());
            }
        }
    }

    private void callImplicitly(Tree value, String name) {
        TypeElement type = classOf(value);
        if (type != null && own.isOwn(type)) {
            methodsOf(type).stream()
                    .filter(method -> method.getSimpleName().contentEquals(name)
                            && method.getParameters().isEmpty())
                    .forEach(method -> dispatch(method, type, runsAtEachCall));
        }
    }

    /** A library that is given an object as a {@code Comparator} calls its {@code compare}. */
    private void noteCallbacks(Call call) {
        for (Call.Argument argument : own.isOwn(call.method()) ? List.<Call.Argument>of() : call.arguments()) {
            Tree value = argument.value().getLeaf();
            if (CALLING_TO_STRING.contains(call.method().getSimpleName().toString())) {
                callImplicitly(value, "toString");
            }
            TypeElement wanted = own.classOf(argument.parameter().asType());
            TypeElement given = classOf(value);
            if (wanted != null && given != null && wanted.getKind().isInterface()) {
                methodsOf(wanted).stream()
                        .filter(each -> each.getModifiers().contains(Modifier.ABSTRACT))
                        .forEach(each -> dispatch(each, given, false));
            }
        }
    }

    private List<ExecutableElement> methodsOf(TypeElement type) {
        return own.supertypesOf(type).stream()
                .flatMap(each -> ElementFilter.methodsIn(each.getEnclosedElements()).stream())
                .toList();
    }

    private void noteCreation(@Nullable Element constructor) {
        if (constructor != null && constructor.getEnclosingElement() instanceof TypeElement type && own.isOwn(type)) {
            created.add(type);
        }
    }

    private void link(Element target, boolean isCall, TreePath at) {
        if (own.isOwn(target)) {
            links.add(new Link(target, isCall, at));
        }
    }

    private @Nullable TypeElement classOf(Tree value) {
        return own.classOf(own.trees.getTypeMirror(child(value)));
    }

    private TreePath child(Tree tree) {
        return new TreePath(getCurrentPath(), tree);
    }
}
