package litmus.internal.advice.syntax;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.lang.model.SourceVersion;
import litmus.internal.advice.Spelling;
import litmus.internal.source.Source;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.internal.source.UnmatchedTokens;

/** The tokens of a cell whose brackets need not match. An index outside the cell gives an empty token. */
public final class CellTokens {
    private static final int TAB_WIDTH = 4;
    private static final int LONGEST_QUOTE = 50;

    private final Source source;
    private final List<Token> tokens;
    private final int[] partners;
    private final int[] openers;

    public CellTokens(Source source) {
        this.source = source;
        this.tokens = UnmatchedTokens.of(source);
        this.partners = new int[tokens.size()];
        this.openers = new int[tokens.size()];
        Arrays.fill(partners, -1);
        int open = -1;
        for (int at = 0; at < tokens.size(); at++) {
            // A closing brace or a semicolon ends the parentheses that were left open before it.
            while (is(open, "(|[") && (is(at, "}") || (is(at, ";") && !is(open - 1, "for|try (")))) {
                open = openers[open];
            }
            if (open >= 0 && text(at).equals(closerOf(open))) {
                partners[at] = open;
                partners[open] = at;
                open = openers[open];
            }
            openers[at] = open;
            open = is(at, "(|[|{") ? at : open;
        }
    }

    Source source() {
        return source;
    }

    public int size() {
        return tokens.size();
    }

    public String text(int at) {
        return exists(at) ? tokens.get(at).text() : "";
    }

    /** The code from one token to another, both included, or "…" if that is too long to quote. */
    String text(int first, int last) {
        String text =
                exists(first) && exists(last) && first <= last ? Tokens.text(tokens.subList(first, last + 1)) : "…";
        return text.length() > LONGEST_QUOTE ? "…" : text;
    }

    public int start(int at) {
        return at < 0 ? 0 : exists(at) ? tokens.get(at).start() : source.text().length();
    }

    public int end(int at) {
        return start(at) + text(at).length();
    }

    public int line(int at) {
        return source.locate(start(at)).line();
    }

    public boolean startsLine(int at) {
        return at == 0 || line(at) > source.locate(end(at - 1)).line();
    }

    /** The width of the blank space at the start of the token's line. */
    public int indent(int at) {
        int width = 0;
        String text = source.text();
        for (int offset = start(at) - source.at(start(at)).column() + 1;
                offset < start(at) && Character.isWhitespace(text.charAt(offset));
                offset++) {
            width += text.charAt(offset) == '\t' ? TAB_WIDTH : 1;
        }
        return width;
    }

    /** The token that holds this offset, or else the first after it. */
    int indexAt(int offset) {
        return (int) tokens.stream().takeWhile(token -> token.end() <= offset).count();
    }

    /** The bracket that matches this one, or -1. */
    public int partner(int at) {
        return exists(at) ? partners[at] : -1;
    }

    /** The innermost bracket that is open at this token, or -1 at the top level. */
    int opener(int at) {
        return exists(at) ? openers[at] : -1;
    }

    /** How many more of the first sign than of the second the cell has. */
    public int surplus(String opener, String closer) {
        return tokens.stream()
                .mapToInt(token -> token.is(opener) ? 1 : token.is(closer) ? -1 : 0)
                .sum();
    }

    String closerOf(int opener) {
        return switch (text(opener)) {
            case "(" -> ")";
            case "[" -> "]";
            default -> "}";
        };
    }

    /** The first token of the statement or declaration that this token is in. */
    int statementStart(int at) {
        int start = at;
        while (start > 0 && (!is(start - 1, ";|{|}") || is(opener(start - 1), "("))) {
            start--;
        }
        return start;
    }

    /** The name of the class whose body this token stands directly in, if there is one. */
    Optional<String> enclosingClass(int at) {
        int brace = opener(at);
        return IntStream.range(is(brace, "{") ? statementStart(brace) : brace, brace)
                .filter(word -> is(word, "class|interface|enum|record NAME") && !is(word - 1, "."))
                .mapToObj(word -> text(word + 1))
                .findFirst();
    }

    /**
     * Whether the tokens from this one on fit a pattern such as {@code "if|while ( NAME"}. Spaces part the tokens, and
     * bars the choices for one. NAME, KEYWORD, TYPE, NUMBER, TEXT and VALUE stand for any such token.
     */
    public boolean is(int start, String pattern) {
        int at = start;
        for (String choices : pattern.split(" ")) {
            int index = at++;
            if (!exists(index) || Arrays.stream(choices.split("\\|")).noneMatch(choice -> fits(index, choice))) {
                return false;
            }
        }
        return true;
    }

    private boolean fits(int at, String choice) {
        String text = text(at);
        return switch (choice) {
            case "NAME" -> tokens.get(at).isWord() && !SourceVersion.isKeyword(text);
            case "KEYWORD" -> SourceVersion.isKeyword(text);
            case "TYPE" -> Spelling.PRIMITIVES.contains(text) || Character.isUpperCase(text.charAt(0));
            case "NUMBER" -> Character.isDigit(text.charAt(0));
            case "TEXT" -> text.startsWith("\"") || text.startsWith("'");
            case "VALUE" -> is(at, "NAME|NUMBER|TEXT|true|false|null|this");
            default -> text.equals(choice);
        };
    }

    private boolean exists(int at) {
        return at >= 0 && at < tokens.size();
    }
}
