package litmus.internal.source;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/** Reads tokens on demand, since a magic's line is not Java and must never be read as such. */
final class Lexer {
    private static final String[] ASCII = new String[128];

    static {
        Arrays.setAll(ASCII, code -> String.valueOf((char) code));
    }

    private final String text;
    private final List<Token> tokens = new ArrayList<>();
    private int at;

    Lexer(String text, int start) {
        this.text = text;
        this.at = start == 0 ? TraceLine.endIn(text) : start;
    }

    static boolean isSpace(char c) {
        return Character.isWhitespace(c) || c == '\uFEFF';
    }

    /** Past the last token, the end token. */
    Token get(int index) {
        while (tokens.size() <= index) {
            tokens.add(next());
        }
        return tokens.get(index);
    }

    /** Every token up to the end of the text, with its brackets matched. */
    List<Token> all() {
        int end = 0;
        while (get(end).kind != Token.Kind.END) {
            end = after(end);
        }
        return range(0, end);
    }

    List<Token> range(int from, int to) {
        return List.copyOf(tokens.subList(from, to));
    }

    /** Forgets the tokens from {@code index} on, and reads on at {@code offset}. */
    void resume(int index, int offset) {
        tokens.subList(index, tokens.size()).clear();
        at = offset;
    }

    /** The index after the token at {@code index}, or after its partner if it opens a bracket. */
    int after(int index) {
        Token first = get(index);
        if (first.closes()) {
            throw new SourceFault(first.start, "This " + first.text + " closes nothing.");
        }
        if (!first.opens() || first.span > 0) {
            return index + first.span + 1;
        }
        Deque<Integer> open = new ArrayDeque<>(List.of(index));
        int next = index + 1;
        for (; !open.isEmpty(); next++) {
            Token token = get(next);
            Token opener = get(open.getFirst());
            if (token.kind == Token.Kind.END) {
                throw new SourceFault(
                        opener.start,
                        "This " + opener.text + " is never closed. Add the " + partner(opener) + " that ends it.",
                        true);
            } else if (token.opens()) {
                open.push(next);
            } else if (token.closes()) {
                if (!token.is(partner(opener))) {
                    throw new SourceFault(
                            token.start,
                            "Expected " + partner(opener) + " here, to close an earlier " + opener.text + ", but found "
                                    + token.text + ".");
                }
                opener.span = next - open.pop();
            }
        }
        return next;
    }

    private static String partner(Token opener) {
        return opener.is("(") ? ")" : opener.is("{") ? "}" : "]";
    }

    private Token next() {
        skipSpaceAndComments();
        int start = at;
        if (at == text.length()) {
            return new Token(Token.Kind.END, "", at);
        }
        int first = text.codePointAt(at);
        at += Character.charCount(first);
        if (Character.isJavaIdentifierPart(first)) {
            while (at < text.length() && Character.isJavaIdentifierPart(text.codePointAt(at))) {
                at += Character.charCount(text.codePointAt(at));
            }
            return new Token(
                    Character.isDigit(first) ? Token.Kind.OTHER : Token.Kind.WORD, text.substring(start, at), start);
        }
        if (first == '"' || first == '\'') {
            skipQuoted(start);
            return new Token(first == '"' ? Token.Kind.STRING : Token.Kind.OTHER, text.substring(start, at), start);
        }
        return new Token(Token.Kind.OTHER, first < ASCII.length ? ASCII[first] : text.substring(start, at), start);
    }

    private void skipQuoted(int start) {
        boolean isBlock = text.startsWith("\"\"\"", start);
        String quote = text.substring(start, start + (isBlock ? 3 : 1));
        for (at = start + quote.length(); at < text.length() && (isBlock || text.charAt(at) != '\n'); at++) {
            if (text.charAt(at) == '\\') {
                at++;
            } else if (text.startsWith(quote, at)) {
                at += quote.length();
                return;
            }
        }
        throw new SourceFault(start, "This " + quote + " is never closed" + (isBlock ? "." : " on its line."), isBlock);
    }

    private void skipSpaceAndComments() {
        while (at < text.length()) {
            if (isSpace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("//", at)) {
                int end = text.indexOf('\n', at);
                at = end < 0 ? text.length() : end;
            } else if (text.startsWith("/*", at)) {
                int end = text.indexOf("*/", at + 2);
                if (end < 0) {
                    throw new SourceFault(at, "This comment is never closed. End it with */.", true);
                }
                at = end + 2;
            } else {
                return;
            }
        }
    }
}
