package litmus.internal.page;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * A piece of TeX in a text.
 *
 * @param start where its opening delimiter starts
 * @param end where its closing delimiter ends
 * @param tex without the delimiters, unless they are those of an environment
 */
record Formula(int start, int end, String tex, boolean isDisplay) {
    /** In Markdown a bracket's backslash is doubled, since a single one only escapes it. */
    private static final Pattern IN_MARKDOWN = tokens("\\\\\\\\[()\\[\\]$]");

    private static final Pattern IN_LATEX = tokens("\\\\[()\\[\\]]");

    private static Pattern tokens(String brackets) {
        return Pattern.compile(
                brackets + "|\\$\\$?|\\\\(?:begin|end)\\{[A-Za-z]+\\*?}|\\\\[\\\\{}$]|[{}]|\\n[ \\t>]*+\\n");
    }

    /** As Jupyter finds them: a formula has no blank line, and neither starts nor ends in code. */
    static List<Formula> inMarkdown(String text, BitSet code) {
        return find(
                IN_MARKDOWN
                        .matcher(text)
                        .results()
                        .filter(token -> !code.get(token.start()))
                        .toList(),
                text,
                true);
    }

    static List<Formula> inLatex(String text) {
        return find(IN_LATEX.matcher(text).results().toList(), text, false);
    }

    private static List<Formula> find(List<MatchResult> tokens, String text, boolean endsAtBlankLine) {
        List<Formula> formulas = new ArrayList<>();
        // Up to these tokens a delimiter is known not to close. Searching again would take quadratic time.
        Map<String, Integer> hopelessUntil = new HashMap<>();
        for (int at = 0; at < tokens.size(); at++) {
            MatchResult open = tokens.get(at);
            String closing = closingOf(open.group());
            if (closing.isEmpty() || at < hopelessUntil.getOrDefault(closing, 0)) {
                continue;
            }
            int end = endOf(tokens, at, closing, endsAtBlankLine);
            if (end == tokens.size() || !tokens.get(end).group().equals(closing)) {
                hopelessUntil.put(closing, end);
                continue;
            }
            MatchResult close = tokens.get(end);
            boolean isEnvironment = closing.startsWith("\\end");
            String tex = isEnvironment
                    ? text.substring(open.start(), close.end())
                    : text.substring(open.end(), close.start());
            formulas.add(new Formula(open.start(), close.end(), tex, !closing.equals("$") && !closing.endsWith(")")));
            at = end;
        }
        return formulas;
    }

    /** The token that closes the formula, or at which the search is given up. */
    private static int endOf(List<MatchResult> tokens, int open, String closing, boolean endsAtBlankLine) {
        int depth = 0;
        int at = open + 1;
        for (; at < tokens.size(); at++) {
            String token = tokens.get(at).group();
            if ((depth == 0 && token.equals(closing)) || (endsAtBlankLine && token.startsWith("\n"))) {
                break;
            }
            boolean opens = token.equals("{")
                    || (closing.startsWith("\\end")
                            && token.equals(tokens.get(open).group()));
            boolean closes = token.equals("}") || (closing.startsWith("\\end") && token.equals(closing));
            depth = Math.max(0, depth + (opens ? 1 : closes ? -1 : 0));
        }
        return at;
    }

    /** Empty if the token opens nothing. */
    private static String closingOf(String token) {
        if (token.startsWith("$")) {
            return token;
        } else if (token.startsWith("\\begin")) {
            return token.replace("\\begin", "\\end");
        }
        return token.endsWith("(") || token.endsWith("[")
                ? token.replace('(', ')').replace('[', ']')
                : "";
    }
}
