package litmus.internal.value;

import java.util.regex.Pattern;

/** Hides the classes in which a session wraps the user's code. */
public final class Names {
    /** The package of everything that a session compiles. */
    public static final String SESSION_PACKAGE = "REPL";

    private static final Pattern WRAPPER =
            Pattern.compile("(?:REPL[./])?\\$(?:JShell|Cell)\\$\\w+(?:[$.](?=[\\p{L}_$]))?");
    private static final Pattern LOADER = Pattern.compile(" \\([^()]* in unnamed module of loader [^()]*\\)");

    private Names() {}

    /** {@code Dog} for {@code REPL.$JShell$12$Dog}, wherever that stands in the text. */
    public static String clean(String text) {
        if (!text.contains("$JShell$") && !text.contains("$Cell$")) {
            return text;
        }
        return LOADER.matcher(WRAPPER.matcher(text).replaceAll("")).replaceAll("");
    }

    public static boolean isSessionClass(String className) {
        return className.startsWith(SESSION_PACKAGE + ".");
    }
}
