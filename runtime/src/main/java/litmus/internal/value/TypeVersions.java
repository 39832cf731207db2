package litmus.internal.value;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.result.SourceMap;

/** Explains the failures that come of declaring a type again after it was used. */
public final class TypeVersions {
    /** As the JVM and {@code Class.cast} put it. The groups are the two classes. */
    private static final Pattern CAST =
            Pattern.compile("(?:class (\\S+) cannot be cast to class|Cannot cast (\\S+) to) (\\S+)");

    private static final Pattern BETWEEN_LAYERS = Pattern.compile("CellLayer.*; .*CellLayer|sealed (class|interface)");

    /** A class loader that could not give every type its name. */
    public interface RenamingLoader {
        /** The name that each such type has in its place. */
        Map<String, String> otherNames();
    }

    private TypeVersions() {}

    /** A line for each renamed type that a library's or the JDK's exception speaks of. */
    static List<String> explainNames(Throwable thrown, String message) {
        StackTraceElement[] stack = thrown.getStackTrace();
        if (stack.length == 0
                || SourceMap.isInSession(stack[0])
                || thrown instanceof ClassCastException
                || thrown instanceof AssertionError
                || !(Thread.currentThread().getContextClassLoader() instanceof RenamingLoader loader)) {
            return List.of();
        }
        List<String> words = List.of(message.split("\\P{javaJavaIdentifierPart}+"));
        return loader.otherNames().entrySet().stream()
                .filter(type -> words.contains(type.getKey()))
                .map(type -> type.getKey() + " was declared again after it was used, so libraries see it as "
                        + type.getValue() + ". To give it its name back, run %reset and then the cells.")
                .toList();
    }

    /** A line for code that is refused a class which was loaded so that it can be unloaded. */
    static List<String> explainLayers(Throwable thrown) {
        boolean isRefusal = thrown.getClass() == IllegalAccessError.class
                || thrown.getClass() == IncompatibleClassChangeError.class;
        return isRefusal
                        && BETWEEN_LAYERS
                                .matcher(String.valueOf(thrown.getMessage()))
                                .find()
                ? List.of(
                        "This code uses a class that has been edited very often, together with another that is sealed or not public."
                                + " Edit the first class once more, or run %reset, and then run this again.")
                : List.of();
    }

    /** Adds to a message such as "class Memo cannot be cast to class Memo", and leaves any other as it is. */
    static String explainCast(String message) {
        Matcher cast = CAST.matcher(message);
        return cast.matches() && cast.group(3).equals(requireNonNullElse(cast.group(1), cast.group(2)))
                ? message + ". " + explain(cast.group(3))
                : message;
    }

    static String explain(String className) {
        return "There are two versions of " + className + ", as it or a class that it uses was declared again, and an"
                + " object keeps the version that it was made with. Run the cell that made the object again.";
    }
}
