package litmus.internal.source;

import com.sun.source.tree.AnnotatedTypeTree;
import com.sun.source.tree.AnnotationTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ModifiersTree;
import com.sun.source.tree.ParameterizedTypeTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import litmus.internal.javac.session.TreeDetails;

/** Questions about the declarations in a {@link SyntaxTree}, for which javac has a different method on each kind of tree. */
public final class Declarations {
    private Declarations() {}

    /** The name of a type, method or variable. It is empty for a constructor, an anonymous class and any other tree. */
    public static String name(Tree tree) {
        if (tree instanceof ClassTree type) {
            return type.getSimpleName().toString();
        }
        if (tree instanceof MethodTree method && !isConstructor(method)) {
            return method.getName().toString();
        }
        return tree instanceof VariableTree variable ? variable.getName().toString() : "";
    }

    public static boolean isConstructor(Tree tree) {
        return tree instanceof MethodTree method && method.getName().contentEquals("<init>");
    }

    public static boolean isEnumConstant(Tree tree) {
        return TreeDetails.isEnumConstant(tree);
    }

    /** Whether the declaration is written with this modifier. */
    public static boolean has(Tree tree, Modifier modifier) {
        return modifiers(tree)
                .filter(written -> written.getFlags().contains(modifier))
                .isPresent();
    }

    /** The simple names of the types that it extends or implements. */
    public static List<String> supertypes(ClassTree type) {
        return Stream.concat(Stream.ofNullable(type.getExtendsClause()), type.getImplementsClause().stream())
                .map(Declarations::simpleName)
                .toList();
    }

    /** The last name in a reference, such as {@code Entry} for {@code Map.Entry<K, V>}. Empty for any other tree. */
    public static String simpleName(Tree reference) {
        if (reference instanceof ParameterizedTypeTree generic) {
            return simpleName(generic.getType());
        }
        if (reference instanceof AnnotatedTypeTree annotated) {
            return simpleName(annotated.getUnderlyingType());
        }
        if (reference instanceof MemberSelectTree qualified) {
            return qualified.getIdentifier().toString();
        }
        return reference instanceof IdentifierTree name ? name.getName().toString() : "";
    }

    static List<? extends AnnotationTree> annotations(Tree tree) {
        return modifiers(tree).map(ModifiersTree::getAnnotations).orElse(List.of());
    }

    static Optional<ModifiersTree> modifiers(Tree tree) {
        if (tree instanceof ClassTree type) {
            return Optional.of(type.getModifiers());
        }
        if (tree instanceof MethodTree method) {
            return Optional.of(method.getModifiers());
        }
        return tree instanceof VariableTree variable ? Optional.of(variable.getModifiers()) : Optional.empty();
    }
}
