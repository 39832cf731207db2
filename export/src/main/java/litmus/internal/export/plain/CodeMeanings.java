package litmus.internal.export.plain;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import litmus.internal.compile.JdkMembers;
import litmus.internal.export.program.AttributedSources;
import litmus.internal.export.text.JavaCode;

/** What the trees of one attributed file mean: their types, what they call, and whether their values can change. */
final class CodeMeanings {
    private final Trees trees;
    private final Types types;
    private final Elements elements;
    private final List<TreePath> classes;
    private final Set<Element> assigned = new HashSet<>();

    CodeMeanings(TreePath root, AttributedSources sources) {
        trees = sources.trees();
        types = sources.task().getTypes();
        elements = sources.task().getElements();
        classes = sources.all(ClassTree.class);
        for (TreePath path : AttributedSources.within(root, ExpressionTree.class)) {
            JavaCode.assignedBy(path.getLeaf())
                    .ifPresent(target -> assigned.add(trees.getElement(new TreePath(path, target))));
        }
    }

    /** Whether it means the same as the body of a lambda, which may use only local variables that never change. */
    boolean fitsInLambda(TreePath code) {
        Set<Element> own = AttributedSources.within(code, VariableTree.class).stream()
                .map(trees::getElement)
                .collect(toSet());
        return AttributedSources.within(code, IdentifierTree.class).stream()
                .map(trees::getElement)
                .noneMatch(name -> name instanceof VariableElement
                        && !name.getKind().isField()
                        && !own.contains(name)
                        && assigned.contains(name));
    }

    /** Whether it is a literal, or a variable that never changes. */
    boolean isSteady(TreePath value) {
        return value.getLeaf() instanceof LiteralTree
                || (value.getLeaf() instanceof IdentifierTree
                        && trees.getElement(value) instanceof VariableElement variable
                        && !assigned.contains(variable)
                        && (!variable.getKind().isField()
                                || !Collections.disjoint(
                                        variable.getModifiers(), Set.of(Modifier.FINAL, Modifier.PRIVATE))));
    }

    /** Whether it is a class that none of the notebook's extends. */
    boolean isLeafClass(TypeElement type) {
        return type.getKind() == ElementKind.CLASS
                && !type.getModifiers().contains(Modifier.ABSTRACT)
                && !type.toString().startsWith("java.")
                && classes.stream()
                        .map(trees::getElement)
                        .noneMatch(other ->
                                other instanceof TypeElement own && type.equals(types.asElement(own.getSuperclass())));
    }

    /** Whether it is a constructor that is not known to use a variable or a static field. */
    boolean isValueConstructor(ExecutableElement method) {
        TreePath type = trees.getPath(method.getEnclosingElement());
        return method.getKind() == ElementKind.CONSTRUCTOR
                && (type == null
                        || AttributedSources.within(type, ExpressionTree.class).stream()
                                .map(trees::getElement)
                                .noneMatch(used -> used instanceof VariableElement field
                                        && field.getModifiers().contains(Modifier.STATIC)
                                        && !field.getModifiers().contains(Modifier.FINAL)));
    }

    TypeMirror typeOf(TreePath path) {
        return trees.getTypeMirror(path);
    }

    boolean isA(TypeMirror type, String className) {
        return type.getKind() != TypeKind.NULL
                && types.isSubtype(
                        types.erasure(type),
                        types.erasure(elements.getTypeElement(className).asType()));
    }

    /** Of a primitive or its box; otherwise {@code NONE}. */
    TypeKind primitiveOf(TypeMirror type) {
        return type.getKind().isPrimitive()
                ? type.getKind()
                : Stream.of(TypeKind.values())
                        .filter(kind -> kind.isPrimitive()
                                && isA(
                                        type,
                                        types.boxedClass(types.getPrimitiveType(kind))
                                                .toString()))
                        .findFirst()
                        .orElse(TypeKind.NONE);
    }

    /** The method that it calls, as in {@code java.util.List.of}. Empty if it is no call. */
    String calledBy(TreePath path) {
        return path.getLeaf() instanceof MethodInvocationTree
                        && trees.getElement(path) instanceof ExecutableElement method
                ? JdkMembers.nameOf(method)
                : "";
    }

    /** The simple name of the method that it calls, if that is one of Litmus's. Otherwise empty. */
    String wordOf(TreePath path) {
        String name = calledBy(path);
        return name.startsWith("litmus.") ? name.substring(name.lastIndexOf('.') + 1) : "";
    }
}
