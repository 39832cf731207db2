package litmus.internal.compile;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.Name;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import litmus.internal.code.CodeName;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.value.Names;
import org.jspecify.annotations.Nullable;

/** Reads a {@link Usage} from attributed trees, where constants are not yet inlined. */
public final class UsageScanner extends TreeScanner<@Nullable Void, @Nullable Void> {
    private static final Pattern LIBRARY_CLASS =
            Pattern.compile("(?!javax?\\.)(?:\\p{Lower}\\w*+\\.)++\\p{Upper}[\\w$]*+");

    private final Trees trees;
    private final StateUseFinder state;
    private final Set<Element> seen = new HashSet<>();
    private final Set<String> uses = new HashSet<>();
    private final Set<String> otherClasses = new HashSet<>();
    private final Set<String> libraries = new HashSet<>();

    private final List<String> strings = new ArrayList<>();
    private boolean namesFiles;
    private boolean setsStaticFieldByReflection;
    /** Kept here, as a TreePathScanner would pass over the tree that it starts from, which may be a lone name. */
    private TreePath path;

    private UsageScanner(TreePath path, Trees trees) {
        this.path = path;
        this.trees = trees;
        this.state = new StateUseFinder(trees);
    }

    public static Usage of(TreePath parent, Tree tree, Trees trees) {
        UsageScanner scanner = new UsageScanner(parent, trees);
        scanner.scan(tree, null);
        if (scanner.namesFiles && !scanner.libraries.isEmpty()) {
            scanner.state.add(Trait.READS_FILES);
        }
        if (scanner.setsStaticFieldByReflection) {
            scanner.strings.stream().filter(LIBRARY_CLASS.asMatchPredicate()).forEach(scanner.libraries::add);
            scanner.state.changesLibraries(scanner.libraries);
        }
        StateUse state = scanner.state.result();
        if (state.has(Trait.FINDS_CLASSES)) {
            scanner.strings.stream()
                    .filter(text -> SourceVersion.isIdentifier(text) && Character.isUpperCase(text.charAt(0)))
                    .forEach(name -> scanner.uses.add(Symbols.type(name.split("(?<=.)\\$")[0])));
        }
        return new Usage(
                Set.copyOf(scanner.uses), scanner.otherClasses.hashCode(), Set.copyOf(scanner.libraries), state);
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree == null) {
            return null;
        }
        TreePath parent = path;
        path = new TreePath(parent, tree);
        if (tree instanceof IdentifierTree
                || tree instanceof MemberSelectTree
                || tree instanceof MemberReferenceTree
                || tree instanceof NewClassTree) {
            use(trees.getElement(path));
        } else if (tree instanceof VariableTree
                && trees.getElement(path) instanceof VariableElement field
                && field.getKind().isField()
                && !Symbols.isTopLevel(field)) {
            state.field(field, path);
        } else if (tree instanceof BlockTree block && block.isStatic()) {
            state.add(Trait.STATIC_STATE);
        } else if (tree instanceof AssertTree) {
            state.add(Trait.ASSERTS);
        } else if (tree instanceof LiteralTree literal && literal.getValue() instanceof String text) {
            state.literal(text);
            strings.add(text);
        } else if (tree instanceof BinaryTree sum && tree.getKind() == Tree.Kind.PLUS) {
            state.operand(new TreePath(path, sum.getLeftOperand()));
            state.operand(new TreePath(path, sum.getRightOperand()));
        } else if (tree instanceof CompoundAssignmentTree sum) {
            state.operand(new TreePath(path, sum.getExpression()));
        }

        if (tree instanceof LambdaExpressionTree || tree instanceof MemberReferenceTree || tree instanceof ClassTree) {
            state.add(Trait.STORES_CODE);
        }
        if (tree instanceof ClassTree) {
            state.add(Trait.CHANGES_WHEN_READ);
        }
        super.scan(tree, null);
        if (tree instanceof ExpressionStatementTree && !libraries.isEmpty()) {
            LibrarySetters.startOf(path, trees)
                    .map(Element::getEnclosingElement)
                    .filter(TypeElement.class::isInstance)
                    .map(owner -> binaryNameOf((TypeElement) owner))
                    .filter(libraries::contains)
                    .ifPresent(name -> state.changesLibraries(Set.of(name)));
        }
        path = parent;
        return null;
    }

    private void use(@Nullable Element element) {
        if (element == null) {
            return;
        }
        ElementKind kind = element.getKind();
        if (kind == ElementKind.FIELD && Symbols.isTopLevel(element)) {
            state.variable(Symbols.id(element), path);
        } else if (kind == ElementKind.PARAMETER
                && element.getEnclosingElement() instanceof ExecutableElement method
                && Symbols.isTopLevel(method)
                && method.getParameters().contains(element)) {
            state.parameter(method.getParameters().indexOf(element), path);
        }
        if (element instanceof ExecutableElement && JdkMembers.opensForWriting(element, argumentsHere())) {
            state.add(Trait.WRITES_FILES);
        }
        if (JdkMembers.appends(element, this::argumentsHere)) {
            state.add(Trait.APPENDS_TO_FILES);
        }
        setsStaticFieldByReflection |= kind == ElementKind.METHOD && setsStaticField(element);
        if (kind == ElementKind.METHOD && judgesCode(element)) {
            List<? extends Tree> arguments = argumentsHere();
            uses.add(
                    !arguments.isEmpty()
                                    && arguments.get(0) instanceof LiteralTree name
                                    && name.getValue() instanceof String text
                            ? Symbols.code(new CodeName(text).first())
                            : Symbols.ANY_CODE);
        }
        boolean isMember =
                kind.isClass() || kind.isInterface() || kind.isField() || element instanceof ExecutableElement;
        if (isMember && seen.add(element)) {
            Symbols.definitionOf(element).ifPresentOrElse(uses::add, () -> useLibrary(element));
        }
    }

    private boolean setsStaticField(Element method) {
        List<? extends Tree> arguments = argumentsHere();
        return arguments.size() == 2
                && arguments.get(0).getKind() == Tree.Kind.NULL_LITERAL
                && JdkMembers.nameOf(method).startsWith("java.lang.reflect.Field.set");
    }

    private static boolean judgesCode(Element method) {
        Name owner = Objects.requireNonNull(method.getEnclosingElement()).getSimpleName();
        return (owner.contentEquals("LitmusProbe") && method.getSimpleName().contentEquals("code"))
                || (owner.contentEquals("JudgedCode") && method.getSimpleName().contentEquals("named"))
                || (owner.contentEquals("SnitchChecks")
                        && method.getSimpleName().toString().endsWith("_CODE"));
    }

    private List<? extends Tree> argumentsHere() {
        if (path.getLeaf() instanceof NewClassTree creation) {
            return creation.getArguments();
        }
        return path.getParentPath().getLeaf() instanceof MethodInvocationTree call ? call.getArguments() : List.of();
    }

    private void useLibrary(Element element) {
        if (!((element instanceof TypeElement ? element : element.getEnclosingElement())
                instanceof TypeElement owner)) {
            return;
        }
        String name = owner.getQualifiedName().toString();
        LitmusMembers.traitsOf(name, element).forEach(state::add);
        if (Names.isSessionClass(name) || name.startsWith("litmus.check.")) {
            return;
        }
        otherClasses.add(name);
        namesFiles |= name.equals("java.io.File") || name.startsWith("java.nio.file.Path");
        Element outermost = owner;
        while (outermost.getEnclosingElement() instanceof TypeElement outer) {
            outermost = outer;
        }
        if (outermost.getEnclosingElement() instanceof PackageElement pack && !name.startsWith("litmus.")) {
            if (pack.getEnclosingElement() instanceof ModuleElement module && !module.isUnnamed()) {
                if (element instanceof ExecutableElement member) {
                    state.jdkMember(name, member);
                } else if (name.equals("java.lang.System") && element.getKind().isField()) {
                    state.add(Trait.USES_STREAMS);
                    if (element.getSimpleName().contentEquals("in")) {
                        state.add(Trait.READS_KEYBOARD);
                    }
                }
            } else {
                libraries.add(binaryNameOf(owner));
            }
        }
    }

    private static String binaryNameOf(TypeElement type) {
        return type.getEnclosingElement() instanceof TypeElement outer
                ? binaryNameOf(outer) + "$" + type.getSimpleName()
                : type.getQualifiedName().toString();
    }
}
