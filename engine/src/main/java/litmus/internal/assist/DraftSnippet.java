package litmus.internal.assist;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Joins the parts of a draft into one snippet, because JShell analyses only one at a time. What the cell declares above
 * the cursor is then in scope, though it has not been run. The draft's last word stays the snippet's last word.
 */
final class DraftSnippet {
    /** The class that wraps the draft. Completion hides names that start with {@code $}. */
    static final String WRAPPER = "$Cell";

    private static final String MODIFIERS =
            "(?:(?:@\\w+|public|protected|private|static|final|abstract|sealed|non-sealed)\\s+)*+";
    private static final Pattern TYPE = Pattern.compile(MODIFIERS + "(?:class|@?interface|enum|record)\\s+\\w");
    private static final Pattern METHOD = Pattern.compile(
            MODIFIERS + "(?!(?:new|return|throw|else|assert)\\b)[\\w<][\\w<>\\[\\].,?&\\s]*[\\w>\\]]\\s+\\w+\\s*\\(");
    private static final Pattern VARIABLE =
            Pattern.compile(MODIFIERS + "[\\w<>\\[\\].,?\\s]*[\\w>\\]]\\s+\\w+\\s*[=;,]");
    private static final Pattern FIXTURE = Pattern.compile("\\w*TEST_CASE_METHOD\\s*\\(\\s*([\\w.]+)\\s*,");
    private static final Pattern IMPORT = Pattern.compile("import\\s+([\\w.]+)\\.(\\w+|\\*)\\s*;");
    private static final Pattern CAPITALIZED = Pattern.compile("(?<![\\w.])[A-Z]\\w*+(?!\\z)");

    private DraftSnippet() {}

    static String of(Draft draft) {
        String current = draft.current();
        if (current.matches("(?s)import\\b.*")) {
            return current;
        }
        boolean inMember = isMember(current);
        StringBuilder members = new StringBuilder();
        StringBuilder statements = new StringBuilder();
        List<MatchResult> imports = new ArrayList<>();
        for (String part : draft.earlier()) {
            Matcher imported = IMPORT.matcher(part);
            if (imported.matches()) {
                imports.add(imported);
            } else if (isMember(part)) {
                members.append(part);
            } else if (!part.startsWith("import ") && VARIABLE.matcher(part).lookingAt()) {
                members.append(inMember ? part : "");
                statements.append(part.replaceFirst("^(?:(?:public|protected|private|static)\\s+)+", ""));
            }
        }
        // In a static context, JShell offers no local variables.
        String last = current.replaceAll("\\bstatic\\s", "");
        last = inMember ? last : "{ " + statements + " " + DraftBlockRewriter.toJava(last);
        Matcher fixture = FIXTURE.matcher(current);
        String parent = fixture.lookingAt() ? " extends " + fixture.group(1) : "";
        return "class " + WRAPPER + qualified(parent + " { " + members + " " + last, imports);
    }

    private static boolean isMember(String part) {
        return TYPE.matcher(part).lookingAt() || METHOD.matcher(part).lookingAt();
    }

    /** A snippet cannot hold imports, so the names that they bring are written in full. */
    private static String qualified(String code, List<MatchResult> imports) {
        return CAPITALIZED
                .matcher(code)
                .replaceAll(name -> imports.stream()
                        .filter(from -> from.group(2).equals(name.group())
                                || (from.group(2).equals("*") && isInJdk(from.group(1) + "." + name.group())))
                        .map(from -> from.group(1) + "." + name.group())
                        .findFirst()
                        .orElse(name.group()));
    }

    private static boolean isInJdk(String className) {
        return ClassLoader.getPlatformClassLoader().getResource(className.replace('.', '/') + ".class") != null;
    }
}
