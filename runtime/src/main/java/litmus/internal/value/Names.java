package litmus.internal.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Set;
import java.util.regex.Pattern;

/** Hides the classes in which a session wraps the user's code. */
public final class Names {
    /** The package of everything that a session compiles. */
    public static final String SESSION_PACKAGE = "REPL";

    /** Stands between a type's name and a number, in the name of a version that could not have the name alone. */
    public static final String VERSION_MARK = "$version";

    /** Starts the name of a wrapper's first field if its code is in a package, whose name follows with $ for each dot. */
    public static final String PACKAGE_MARK = "package ";

    private static final Pattern WRAPPER = Pattern.compile(
            "(?:REPL[./]|(?:\\p{Ll}[\\p{L}\\d_]*+[./])++)?\\$(?:JShell|Cell)\\$\\w+(?:[$.](?=[\\p{L}_$]))?|(?<=\\S)\\$version\\d+");
    private static final Pattern LOADER = Pattern.compile(" \\([^()]* in unnamed module of loader [^()]*\\)");

    private static final Pattern COMPILED_WRAPPER = Pattern.compile(SESSION_PACKAGE + "/\\$(?:JShell|Cell)\\$\\w+");

    private Names() {}

    /** The binary names of the wrappers that a descriptor names, itself or through their nested classes. */
    public static Set<String> wrappersIn(String descriptor) {
        return COMPILED_WRAPPER
                .matcher(descriptor)
                .results()
                .map(found -> found.group().replace('/', '.'))
                .collect(toSet());
    }

    /** As {@link #wrappersIn(String)}, for class files as they were compiled. */
    public static Set<String> wrappersIn(Collection<byte[]> classFiles) {
        return wrappersIn(
                classFiles.stream().map(bytes -> new String(bytes, ISO_8859_1)).collect(joining(" ")));
    }

    /** {@code Dog} for {@code REPL.$JShell$12$Dog} and {@code Dog$version2}, wherever that stands in the text. */
    public static String clean(String text) {
        if (!text.contains("$JShell$")
                && !text.contains("$Cell$")
                && !text.contains(VERSION_MARK)
                && !text.contains(".CellLayer @")) {
            return text;
        }
        return LOADER.matcher(WRAPPER.matcher(text).replaceAll("")).replaceAll("");
    }

    /** Whether it is the name of a wrapper or of a class in one. The worker's are not in the session's package. */
    public static boolean isSessionClass(String className) {
        int simpleName = className.lastIndexOf('.') + 1;
        return className.startsWith(SESSION_PACKAGE + ".")
                || className.startsWith("$JShell$", simpleName)
                || className.startsWith("$Cell$", simpleName);
    }
}
