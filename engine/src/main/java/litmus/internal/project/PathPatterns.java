package litmus.internal.project;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Chooses files by Ant's patterns, as Maven and Gradle do: {@code *} and {@code ?} stay within a name, and {@code **}
 * stands for any folders. Maven's {@code %regex[…]} holds a regular expression.
 *
 * @param includes if there are none, every file is included
 */
public record PathPatterns(List<String> includes, List<String> excludes) {
    public static final PathPatterns ALL = new PathPatterns(List.of(), List.of());
    private static final String REGEX = "%regex[";
    private static final Pattern PIECE = Pattern.compile("\\*\\*/|\\*\\*|[*?]|[^*?]+");

    /** Tests relative paths that are written with {@code /}. */
    public Predicate<String> matcher() {
        Predicate<String> included = includes.isEmpty() ? path -> true : anyOf(includes);
        return excludes.isEmpty() ? included : included.and(anyOf(excludes).negate());
    }

    private static Predicate<String> anyOf(List<String> patterns) {
        return Pattern.compile(patterns.stream().map(PathPatterns::regex).collect(Collectors.joining("|")))
                .asMatchPredicate();
    }

    private static String regex(String pattern) {
        if (pattern.startsWith(REGEX) && pattern.endsWith("]")) {
            // Surefire lets the extension be left out.
            return "(?:" + pattern.substring(REGEX.length(), pattern.length() - 1) + ")(?:\\.class)?";
        }
        return PIECE.matcher(pattern.endsWith("/") ? pattern + "**" : pattern)
                .replaceAll(piece -> Matcher.quoteReplacement(
                        switch (piece.group()) {
                            case "**/" -> "(?:.*/)?";
                            case "**" -> ".*";
                            case "*" -> "[^/]*";
                            case "?" -> "[^/]";
                            default -> Pattern.quote(piece.group());
                        }));
    }
}
