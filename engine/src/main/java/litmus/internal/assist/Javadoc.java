package litmus.internal.assist;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns a documentation comment into plain text. */
final class Javadoc {
    private static final Pattern MARKUP = Pattern.compile(
            "\\{@(\\w+)\\s*+((?:[^{}]++|\\{[^{}]*+})*+)}|<(/?\\w+)[^<>]*+>|&(\\w+|#\\d{1,5});|^@(\\w+)",
            Pattern.MULTILINE);
    private static final Map<String, String> ENTITIES =
            Map.of("lt", "<", "gt", ">", "amp", "&", "quot", "\"", "nbsp", " ", "le", "≤", "ge", "≥", "mdash", "—");

    private Javadoc() {}

    static String toText(String comment) {
        return withoutMarkup(comment.replaceAll("(?m)^ ", ""))
                .replaceAll("\n\\s*\n", "\n\n")
                .strip();
    }

    private static String withoutMarkup(String text) {
        return MARKUP.matcher(text).replaceAll(markup -> Matcher.quoteReplacement(replacement(markup)));
    }

    private static String replacement(MatchResult markup) {
        if (markup.group(1) != null) {
            return switch (markup.group(1)) {
                case "code", "literal", "snippet" -> markup.group(2);
                case "return" -> "Returns " + withoutMarkup(markup.group(2)) + ".";
                case "link", "linkplain" -> link(markup.group(2).strip());
                default -> withoutMarkup(markup.group(2));
            };
        } else if (markup.group(3) != null) {
            return switch (markup.group(3)) {
                case "li" -> "- ";
                case "p", "br", "tr" -> "\n";
                default -> markup.group(3).matches("[A-Z]") ? markup.group() : "";
            };
        } else if (markup.group(4) != null) {
            String entity = markup.group(4);
            return entity.startsWith("#")
                    ? Character.toString(Integer.parseInt(entity.substring(1)))
                    : ENTITIES.getOrDefault(entity, markup.group());
        }
        return label(markup.group(5)) + ":";
    }

    private static String label(String tag) {
        return switch (tag) {
            case "param" -> "Parameter";
            case "return" -> "Returns";
            case "exception" -> "Throws";
            case "apiNote", "implNote", "implSpec" -> "Note";
            default -> Character.toUpperCase(tag.charAt(0)) + tag.substring(1);
        };
    }

    /** The label if there is one, or else the target. */
    private static String link(String content) {
        String label = content.replaceFirst("^[^\\s(]+(?:\\([^)]*\\))?\\s*", "");
        return label.isEmpty() ? content.replaceFirst("^#", "").replace('#', '.') : withoutMarkup(label);
    }
}
