package litmus.internal.page;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.html.Html;

/** Colours Java source by its tokens. */
final class Highlighter {
    static final String STYLE = """
            :root { --comment: #59636e; --string: #0a6b2d; --number: #0550ae; --keyword: #a4158c; --check: #8a4600; }
            @media (prefers-color-scheme: dark) {
              :root { --comment: #9198a1; --string: #7ee787; --number: #79c0ff; --keyword: #f69bd7; --check: #ffb86b; }
            }
            .comment { color: var(--comment); font-style: italic; }
            .string { color: var(--string); }
            .number { color: var(--number); }
            .keyword { color: var(--keyword); }
            .check, .magic { color: var(--check); font-weight: 600; }
            """;

    private static final List<String> KINDS = List.of("comment", "string", "magic", "number", "check");
    private static final Set<String> CONTEXTUAL = Set.of("var", "record", "sealed", "permits", "yield");
    private static final Pattern TOKEN = Pattern.compile(String.join(
            "|",
            "(?<comment>//.*|/\\*(?s:.*?)(?:\\*/|\\z))",
            "(?<string>\"\"\"(?s:.*?)(?:\"\"\"|\\z)|\"(?:\\\\.|[^\"\\\\\\n]++)*+\"?|'(?:\\\\.[^'\\n]{0,4}|[^'\\\\\\n])')",
            "(?<magic>(?m:^)%%?[a-zA-Z]+|@[A-Z]\\w*)",
            "(?<number>\\b\\d[\\w.]*+)",
            "(?<check>\\b[A-Z][A-Z_]{2,}+(?=\\s*+\\())",
            "[\\p{L}_$][\\p{L}\\p{N}_$]*+"));

    private Highlighter() {}

    /** The markup for the inside of a {@code pre}. Of a cell in another language, only the magic is coloured. */
    static String highlight(String source) {
        Html html = new Html();
        boolean isJava = !source.stripLeading().matches("(?s)%%(?!(test|time|timeit|trace)\\b).*");
        Matcher token = TOKEN.matcher(source).region(0, isJava ? source.length() : (source + "\n").indexOf('\n'));
        int end = 0;
        while (token.find()) {
            Optional<String> kind = kindOf(token);
            if (kind.isPresent()) {
                html.raw(Html.escape(source.substring(end, token.start())));
                html.open("span class=\"" + kind.get() + "\"", "")
                        .raw(Html.escape(token.group()))
                        .close();
                end = token.end();
            }
        }
        return html.raw(Html.escape(source.substring(end))).finish();
    }

    private static Optional<String> kindOf(Matcher token) {
        boolean isKeyword =
                javax.lang.model.SourceVersion.isKeyword(token.group()) || CONTEXTUAL.contains(token.group());
        return isKeyword
                ? Optional.of("keyword")
                : KINDS.stream().filter(kind -> token.group(kind) != null).findFirst();
    }
}
