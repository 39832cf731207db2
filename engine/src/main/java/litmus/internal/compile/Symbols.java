package litmus.internal.compile;

import java.util.Optional;
import java.util.StringJoiner;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeMirror;
import litmus.internal.value.Names;

/** Gives definitions ids that stay the same when their wrappers change, such as {@code method isLeap(int)}. */
public final class Symbols {
    /**
     * Stands for the code that a {@code CHECK_CODE} judges if its name is computed, which may be any. It is touched when a
     * statement comes or goes, since that may store code in a variable.
     */
    public static final String ANY_CODE = "code *";

    private Symbols() {}

    /** Stands for all that a {@code CHECK_CODE} reads for this top-level name, whether or not it is defined. */
    public static String code(String name) {
        return "code " + name;
    }

    public static boolean isCode(String id) {
        return id.startsWith("code ");
    }

    /** The top-level definition that is or holds this element, if a cell declared it. */
    public static Optional<String> definitionOf(Element element) {
        for (Element inner = element; inner.getEnclosingElement() != null; inner = inner.getEnclosingElement()) {
            Element outer = inner.getEnclosingElement();
            if (outer.getKind() == ElementKind.CLASS && outer.getEnclosingElement() instanceof PackageElement) {
                boolean defined = outer.getSimpleName().toString().startsWith("$JShell$");
                return defined ? Optional.of(id(inner)) : Optional.empty();
            }
        }
        return Optional.empty();
    }

    /** Whether a cell declared this at its top level, so that a wrapper holds it. */
    static boolean isTopLevel(Element member) {
        Element owner = member.getEnclosingElement();
        return owner != null
                && owner.getEnclosingElement() instanceof PackageElement
                && owner.getSimpleName().toString().startsWith("$JShell$");
    }

    public static boolean isType(String id) {
        return id.startsWith("class ");
    }

    public static String variable(String name) {
        return "variable " + name;
    }

    public static boolean isVariable(String id) {
        return id.startsWith("variable ");
    }

    public static String type(String name) {
        return "class " + name;
    }

    /** The simple name in an id. */
    public static String nameOf(String id) {
        int parameters = id.indexOf('(');
        return id.substring(id.indexOf(' ') + 1, parameters < 0 ? id.length() : parameters);
    }

    static String id(Element member) {
        String name = member.getSimpleName().toString();
        if (member instanceof ExecutableElement method) {
            StringJoiner parameters = new StringJoiner(", ", "(", ")");
            ((ExecutableType) method.asType()).getParameterTypes().forEach(type -> parameters.add(erased(type)));
            return "method " + name + parameters;
        }
        return member instanceof TypeElement ? type(name) : variable(name);
    }

    private static String erased(TypeMirror type) {
        return switch (type.getKind()) {
            case ARRAY -> erased(((ArrayType) type).getComponentType()) + "[]";
            case TYPEVAR -> erased(((javax.lang.model.type.TypeVariable) type).getUpperBound());
            case INTERSECTION -> erased(((IntersectionType) type).getBounds().get(0));
            case DECLARED ->
                Names.clean(((DeclaredType) type).asElement().toString()).replaceFirst("^java\\.lang\\.", "");
            default -> type.toString();
        };
    }
}
