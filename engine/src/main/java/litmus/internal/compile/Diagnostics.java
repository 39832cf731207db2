package litmus.internal.compile;

import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.source.JavaText;
import litmus.internal.source.Problem;
import litmus.internal.value.Names;

/** Puts javac's errors in the user's terms. */
public final class Diagnostics {
    private static final Pattern SYMBOL = Pattern.compile("symbol:\\s+(\\w+) (.*)");
    private static final Pattern OWNER = Pattern.compile("\\n\\s*location: (?:.* of type|@?\\w+) ?([^<\\n]*).*");

    private static final Pattern WRONG_ARGUMENTS = Pattern.compile(
            "(?:method|constructor) (?:\\S+ in \\w+ )?(\\p{javaJavaIdentifierPart}+)\\S* cannot be applied");

    private Diagnostics() {}

    /** {@code position} is an offset in {@code text}. */
    public static Problem problem(JavaText text, int position, String code, String message) {
        String shown = message;
        String missing = "";
        Matcher symbol = SYMBOL.matcher(message);
        boolean isReference = code.equals("compiler.err.invalid.mref");
        if ((isReference || code.startsWith("compiler.err.cant.resolve")) && symbol.find()) {
            Matcher owner = OWNER.matcher(message);
            String type = owner.find() ? owner.group(1) : "";
            // javac points at the dot of a member, and at the name itself otherwise.
            if (type.isEmpty() || !(isReference || text.source().text().startsWith(".", text.origin(position)))) {
                missing = symbol.group(1) + " " + tidyMissing(symbol.group(2));
                shown = "cannot find symbol: " + missing;
            } else {
                shown = "cannot find symbol: " + symbol.group(1) + " " + symbol.group(2) + " in " + type;
                // A class of the session may yet gain the member; one of a library will not.
                missing = Names.isSessionClass(type)
                        ? symbol.group(1) + " " + tidyMissing(type + "." + symbol.group(2))
                        : "";
            }
        } else if (code.equals("compiler.err.doesnt.exist") && message.matches("package \\p{Lu}.*")) {
            missing = "class " + message.split("[ .]")[1];
        }
        return new Problem(text.spanAt(position), tidy(shown), missing);
    }

    /** If the problem is a call with the wrong arguments, the name of the method or constructor that it calls. */
    public static Optional<String> calleeWithWrongArguments(Problem problem) {
        Matcher call = WRONG_ARGUMENTS.matcher(problem.message());
        return call.lookingAt() ? Optional.of(call.group(1)) : Optional.empty();
    }

    /** Whether the name is one of the words of the problem's message. */
    public static boolean mentions(Problem problem, String name) {
        return List.of(problem.message().split("[^\\p{javaJavaIdentifierPart}]+"))
                .contains(name);
    }

    /** A name that is missing. A lambda has no type yet, and javac gives a piece of its text in place of one. */
    public static String tidyMissing(String symbol) {
        return tidy(symbol).replaceFirst("(?s)\\(.*(->|::|\\[\\.\\.\\.]).*", "(…)");
    }

    /** Removes wrapper classes and common package names from a message. */
    public static String tidy(String message) {
        return Names.clean(message)
                .replaceAll(
                        "\\b(java\\.(lang|util|io|util\\.function|util\\.stream)|litmus\\.(internal\\.)?\\w+)\\.(?=[A-Z])",
                        "")
                .replaceAll(" in class +(?=cannot|$)", " ")
                .strip();
    }
}
