package litmus.internal.compile;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Whether an object can change after it is made. */
public enum Mutability {
    /** Immutable and of a JDK class, so it means the same in every copy of the session. */
    JDK_VALUE,
    /** Immutable, and is or holds a record or an enum constant from outside the JDK. */
    OWN_VALUE,
    CHANGEABLE;

    private static final Pattern JDK_VALUES = Pattern.compile(
            "java\\.(lang\\.(String|Integer|Long|Double|Float|Short|Byte|Boolean|Character)|math\\.\\w+|time\\.(?!Clock|InstantSource)\\w+"
                    + "|time\\.format\\.DateTimeFormatter|util\\.(UUID|Locale|Optional\\w*|regex\\.Pattern)|io\\.File"
                    + "|nio\\.(file\\.Path|charset\\.Charset)|net\\.URI)");
    private static final Pattern UNMODIFIABLE_FACTORIES =
            Pattern.compile("java\\.util\\.((List|Set|Map)\\.(of|copyOf|ofEntries)|stream\\.Stream\\.toList)");

    /** Whether the JDK class of this name is immutable, whatever it is made of. */
    public static boolean isJdkValue(String className) {
        return !className.equals("java.util.Optional")
                && JDK_VALUES.matcher(className).matches();
    }

    /** The mutability of any object of this type. */
    public static Mutability of(@Nullable TypeMirror type) {
        return of(type, new HashSet<>());
    }

    /** The mutability of this expression's value, when it is stored as a {@code type}. */
    public static Mutability ofValue(@Nullable TypeMirror type, TreePath expression, Trees trees) {
        if (expression.getLeaf() instanceof MethodInvocationTree call
                && trees.getElement(new TreePath(expression, call.getMethodSelect()))
                        instanceof ExecutableElement method
                && UNMODIFIABLE_FACTORIES.matcher(JdkMembers.nameOf(method)).matches()
                && trees.getTypeMirror(expression) instanceof DeclaredType collection) {
            return ofElements(collection);
        }
        return of(type);
    }

    /** The mutability of the elements of a collection or an array of this type. */
    static Mutability ofElements(@Nullable TypeMirror type) {
        if (type instanceof ArrayType array) {
            return of(array.getComponentType());
        }
        return type instanceof DeclaredType declared
                        && !declared.getTypeArguments().isEmpty()
                ? worstOf(declared.getTypeArguments(), new HashSet<>())
                : CHANGEABLE;
    }

    private static Mutability of(@Nullable TypeMirror type, Set<Element> visited) {
        if (type != null && (type.getKind().isPrimitive() || type.getKind() == TypeKind.VOID)) {
            return JDK_VALUE;
        }
        if (!(type instanceof DeclaredType declared) || !(declared.asElement() instanceof TypeElement element)) {
            return CHANGEABLE;
        }
        String name = element.getQualifiedName().toString();
        boolean isRaw =
                declared.getTypeArguments().size() < element.getTypeParameters().size();
        if (name.startsWith("java.")) {
            boolean isValue = element.getKind() == ElementKind.ENUM
                    || JDK_VALUES.matcher(name).matches();
            return isValue && !isRaw ? worstOf(declared.getTypeArguments(), visited) : CHANGEABLE;
        }
        if (element.getKind() != ElementKind.RECORD && element.getKind() != ElementKind.ENUM) {
            return CHANGEABLE;
        }
        if (!visited.add(element)) {
            return OWN_VALUE;
        }
        for (VariableElement field : ElementFilter.fieldsIn(element.getEnclosedElements())) {
            Set<Modifier> modifiers = field.getModifiers();
            if (!modifiers.contains(Modifier.STATIC)
                    && (!modifiers.contains(Modifier.FINAL) || of(field.asType(), visited) == CHANGEABLE)) {
                return CHANGEABLE;
            }
        }
        return OWN_VALUE;
    }

    private static Mutability worstOf(List<? extends TypeMirror> types, Set<Element> visited) {
        return types.stream()
                .map(type -> of(type, visited))
                .max(Comparator.naturalOrder())
                .orElse(JDK_VALUE);
    }
}
