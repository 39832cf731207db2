package litmus.internal.compile;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.TypeCastTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Locale;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import litmus.internal.value.Names;

/** Writes the type of a cell's value, widened where need be to one that a variable can be declared with. */
final class ValueTypes {
    private static final String OBJECT = "java.lang.Object";
    /** The bound of a captured type may hold that type itself. */
    private static final int MAX_DEPTH = 8;

    /** The package of the code that gave the value. */
    private final Element home;

    private ValueTypes(Element home) {
        this.home = home;
    }

    /** Of the method that {@code PlainCodeText} writes for a value that is shown. Empty for a call that has no value. */
    static String of(TreePath wrapper, MethodTree method, Trees trees) {
        Tree value = method.getBody().getStatements().get(0);
        if (value instanceof VariableTree variable) {
            value = variable.getInitializer();
            if (value instanceof TypeCastTree cast
                    && cast.getType().toString().equals(OBJECT)
                    && cast.getExpression() instanceof ParenthesizedTree standalone) {
                value = standalone;
            }
        } else if (value instanceof ExpressionStatementTree call) {
            value = call.getExpression();
        }
        TypeMirror type = trees.getTypeMirror(new TreePath(wrapper, value));
        return type == null || type.getKind() == TypeKind.VOID
                ? ""
                : new ValueTypes(packageOf(trees.getElement(wrapper))).write(type, 0);
    }

    private String write(TypeMirror type, int depth) {
        return switch (type.getKind()) {
            case ARRAY -> write(((ArrayType) type).getComponentType(), depth) + "[]";
            case TYPEVAR -> write(((TypeVariable) type).getUpperBound(), depth + 1);
            case INTERSECTION -> write(((IntersectionType) type).getBounds().get(0), depth + 1);
            case DECLARED -> writeClass((DeclaredType) type, depth);
            default -> type.getKind().isPrimitive() ? type.getKind().name().toLowerCase(Locale.ROOT) : OBJECT;
        };
    }

    private String writeClass(DeclaredType type, int depth) {
        TypeElement element = (TypeElement) type.asElement();
        if (!canBeNamed(element)) {
            return write(
                    element.getInterfaces().isEmpty()
                            ? element.getSuperclass()
                            : element.getInterfaces().get(0),
                    depth + 1);
        }
        String name = Names.clean(element.getQualifiedName().toString());
        return type.getTypeArguments().isEmpty()
                ? name
                : type.getTypeArguments().stream()
                        .map(argument -> writeArgument(argument, depth + 1))
                        .collect(Collectors.joining(", ", name + "<", ">"));
    }

    private String writeArgument(TypeMirror type, int depth) {
        if (depth > MAX_DEPTH) {
            return "?";
        } else if (type instanceof WildcardType wildcard) {
            return wildcard.getExtendsBound() == null ? "?" : "? extends " + write(wildcard.getExtendsBound(), depth);
        }
        String text = write(type, depth);
        return isExact(type) ? text : "? extends " + text;
    }

    /** Whether {@link #write} has no need to widen it. */
    private boolean isExact(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> isExact(((ArrayType) type).getComponentType());
            case DECLARED ->
                canBeNamed((TypeElement) ((DeclaredType) type).asElement())
                        && ((DeclaredType) type).getTypeArguments().stream().allMatch(this::isExact);
            case WILDCARD ->
                ((WildcardType) type).getSuperBound() == null
                        && (((WildcardType) type).getExtendsBound() == null
                                || isExact(((WildcardType) type).getExtendsBound()));
            default -> type.getKind().isPrimitive();
        };
    }

    private boolean canBeNamed(TypeElement type) {
        boolean isVisible = type.getModifiers().contains(Modifier.PUBLIC)
                || ((Names.isSessionClass(type.getQualifiedName().toString())
                                || packageOf(type).equals(home))
                        && !type.getModifiers().contains(Modifier.PRIVATE));

        return isVisible
                && (type.getNestingKind() == NestingKind.TOP_LEVEL
                        || (type.getNestingKind() == NestingKind.MEMBER
                                && type.getEnclosingElement() instanceof TypeElement outer
                                && canBeNamed(outer)));
    }

    private static Element packageOf(Element inner) {
        return inner instanceof PackageElement ? inner : packageOf(requireNonNull(inner.getEnclosingElement()));
    }
}
