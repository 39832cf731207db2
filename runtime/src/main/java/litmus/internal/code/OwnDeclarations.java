package litmus.internal.code;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** The classes, methods and fields of the user's attributed source files. */
final class OwnDeclarations {
    final Trees trees;
    final Types types;
    private final Elements elements;
    private final Map<Element, TreePath> paths = new LinkedHashMap<>();

    private final Map<TypeElement, Set<TypeElement>> supertypes = new HashMap<>();
    private final List<TypeElement> classes;
    private final List<CompilationUnitTree> units;
    private @Nullable StoredCode storedCode;

    OwnDeclarations(JavacTask task, List<CompilationUnitTree> units) {
        trees = Trees.instance(task);
        types = task.getTypes();
        elements = task.getElements();
        this.units = units;
        units.forEach(unit -> new Indexer().scan(new TreePath(unit), null));
        classes = List.copyOf(ElementFilter.typesIn(paths.keySet()));
    }

    /** Null unless the user declared it. */
    @Nullable
    TreePath pathOf(Element element) {
        return paths.get(element);
    }

    boolean isOwn(@Nullable Element element) {
        return paths.containsKey(element);
    }

    List<TypeElement> classes() {
        return classes;
    }

    StoredCode storedCode() {
        if (storedCode == null) {
            storedCode = new StoredCode(this, new ValueFlow(this, units));
        }
        return storedCode;
    }

    /** Whether it is a type for lambdas. {@code Iterable} and {@code Comparable} are so only by chance. */
    boolean isFunctional(@Nullable TypeMirror type) {
        TypeElement named = classOf(type);
        return named != null
                && elements.isFunctionalInterface(named)
                && (isOwn(named) || named.getAnnotation(FunctionalInterface.class) != null);
    }

    /** With those that it inherits from the user's classes. Constructors go by the name of their class. */
    List<Element> membersNamed(TypeElement type, String name) {
        return membersOf(type).stream()
                .filter(member -> member.getKind() == ElementKind.CONSTRUCTOR
                        ? type.getSimpleName().contentEquals(name)
                        : member.getSimpleName().contentEquals(name))
                .toList();
    }

    /** Its own members, and those that it inherits from the user's classes and does not override. */
    List<Element> membersOf(TypeElement type) {
        Set<Element> members = new LinkedHashSet<>(type.getEnclosedElements());
        members.addAll(elements.getAllMembers(type));
        return members.stream()
                .filter(member -> isOwn(member)
                        && !(member instanceof ExecutableElement method
                                && !implementation(method, type).equals(method)))
                .toList();
    }

    /** The method that runs when this one is called on an object of exactly this class. */
    ExecutableElement implementation(ExecutableElement method, TypeElement type) {
        for (TypeElement owner : supertypesOf(type)) {
            for (ExecutableElement other : ElementFilter.methodsIn(owner.getEnclosedElements())) {
                if (other.equals(method) || elements.overrides(other, method, type)) {
                    return other;
                }
            }
        }
        return method;
    }

    /** The user's methods that may run when this one is called on a value of this type. */
    List<ExecutableElement> implementations(ExecutableElement method, TypeElement type) {
        return classes.stream()
                .filter(each -> !isLocal(each) && supertypesOf(each).contains(type))
                .map(each -> implementation(method, each))
                .filter(this::isOwn)
                .distinct()
                .toList();
    }

    /** The methods of this class's supertypes that the method overrides. */
    List<ExecutableElement> overriddenBy(ExecutableElement method, TypeElement type) {
        return supertypesOf(type).stream()
                .flatMap(owner -> ElementFilter.methodsIn(owner.getEnclosedElements()).stream())
                .filter(other -> elements.overrides(method, other, type))
                .toList();
    }

    /** The class itself, its superclasses upwards, and then its interfaces. */
    Set<TypeElement> supertypesOf(TypeElement type) {
        Set<TypeElement> all = supertypes.get(type);
        if (all == null) {
            all = new LinkedHashSet<>(List.of(type));
            for (TypeMirror direct : types.directSupertypes(type.asType())) {
                if (types.asElement(direct) instanceof TypeElement parent) {
                    all.addAll(supertypesOf(parent));
                }
            }
            supertypes.put(type, all);
        }
        return all;
    }

    /** The class of a value of this type, or of its bound. */
    @Nullable
    TypeElement classOf(@Nullable TypeMirror type) {
        boolean hasClass = type instanceof DeclaredType || type instanceof TypeVariable;
        return hasClass && types.asElement(types.erasure(type)) instanceof TypeElement found ? found : null;
    }

    /** A class in a method counts only with that method, which holds it. An enum constant's body is none. */
    private static boolean isLocal(TypeElement type) {
        return type.getNestingKind() == NestingKind.LOCAL
                || (type.getNestingKind() == NestingKind.ANONYMOUS && type.getKind() != ElementKind.ENUM);
    }

    /** As the user would write it: {@code sum}, {@code Tree.size}, or {@code java.util.List.add}. */
    String fullNameOf(Element element) {
        if (isOwn(element) || isOwn(element.getEnclosingElement())) {
            return nameOf(element);
        }
        return element instanceof TypeElement type
                ? type.getQualifiedName().toString()
                : fullNameOf(requireNonNull(element.getEnclosingElement())) + "." + ownNameOf(element);
    }

    /** Without a package or a wrapper. */
    static String nameOf(Element element) {
        if (element.getEnclosingElement() instanceof TypeElement owner
                && !owner.getSimpleName().isEmpty()
                && !owner.getSimpleName().toString().startsWith("$")) {
            return nameOf(owner) + "." + ownNameOf(element);
        }
        return ownNameOf(element);
    }

    static String ownNameOf(Element element) {
        Element named = element.getKind() == ElementKind.CONSTRUCTOR ? element.getEnclosingElement() : element;
        return requireNonNull(named).getSimpleName().toString();
    }

    private final class Indexer extends TreePathScanner<@Nullable Void, @Nullable Void> {
        @Override
        public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
            if (tree instanceof ClassTree || tree instanceof MethodTree || tree instanceof VariableTree) {
                TreePath path = new TreePath(getCurrentPath(), tree);
                Element element = trees.getElement(path);
                if (element != null
                        && (!(tree instanceof VariableTree) || element.getKind().isField())) {
                    paths.put(element, path);
                }
            }
            return super.scan(tree, null);
        }

        @Override
        public @Nullable Void visitCompilationUnit(CompilationUnitTree unit, @Nullable Void unused) {
            return scan(unit.getTypeDecls(), null);
        }
    }
}
