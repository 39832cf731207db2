package litmus.internal.source;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntPredicate;
import litmus.internal.code.CodeName;

/** A stretch of a part's code, without its comments and layout. It may be empty, and need not be a whole construct. */
public final class CodeExcerpt {
    private final List<Token> tokens;

    CodeExcerpt(List<Token> tokens) {
        this.tokens = tokens;
    }

    /** The code in it that starts at or after the offset {@code start}, and before the offset {@code end}. */
    public CodeExcerpt between(int start, int end) {
        int from = countBefore(start);
        return new CodeExcerpt(tokens.subList(from, Math.max(from, countBefore(end))));
    }

    private int countBefore(int offset) {
        int low = 0;
        int high = tokens.size();
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (tokens.get(middle).start < offset) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    /** Without its last word or sign, if that is one of these. */
    public CodeExcerpt withoutFinal(String... texts) {
        return List.of(texts).contains(last()) ? new CodeExcerpt(tokens.subList(0, tokens.size() - 1)) : this;
    }

    public boolean isEmpty() {
        return tokens.isEmpty();
    }

    /** Whether {@code other}, which is of the same cell, has code and lies wholly in this. */
    public boolean contains(CodeExcerpt other) {
        return !isEmpty() && !other.isEmpty() && start() <= other.start() && other.end() <= end();
    }

    /** The offset of its first character in the cell's text. It must not be empty. */
    public int start() {
        return tokens.get(0).start;
    }

    /** The offset after its last character. It must not be empty. */
    public int end() {
        return tokens.get(tokens.size() - 1).end();
    }

    /** Its first word, literal or sign, or {@code ""}. */
    public String first() {
        return isEmpty() ? "" : tokens.get(0).text;
    }

    /** Its last word, literal or sign, or {@code ""}. */
    public String last() {
        return isEmpty() ? "" : tokens.get(tokens.size() - 1).text;
    }

    /** Its names and keywords, with the names that a {@code CHECK_CODE} quotes, in a set that the caller may change. */
    public Set<String> words() {
        Set<String> words = new HashSet<>();
        int sinceCodeCheck = 2;
        for (Token token : tokens) {
            sinceCodeCheck++;
            if (token.isWord()) {
                words.add(token.text);
                sinceCodeCheck = token.is("CHECK_CODE") || token.is("REQUIRE_CODE") ? 0 : sinceCodeCheck;
            } else if (sinceCodeCheck == 2 && token.text.startsWith("\"")) {
                words.addAll(new CodeName(token.text.replace("\"", "")).segments());
            }
        }
        return words;
    }

    /** As {@link #words}, without those that only ever follow a dot or {@code ::}. */
    public Set<String> unqualifiedWords() {
        return unqualifiedWords(at -> true);
    }

    /** As {@link #unqualifiedWords}, but only those that stand before a parenthesis, as a method's name does. */
    public Set<String> unqualifiedCalls() {
        return unqualifiedWords(
                at -> at + 1 < tokens.size() && tokens.get(at + 1).is("("));
    }

    private Set<String> unqualifiedWords(IntPredicate isWanted) {
        Set<String> words = new HashSet<>();
        for (int at = 0; at < tokens.size(); at++) {
            String last = at > 0 ? tokens.get(at - 1).text : "";
            String beforeLast = at > 1 ? tokens.get(at - 2).text : "";
            boolean isQualified =
                    (last.equals(".") && !beforeLast.equals(".")) || (last.equals(":") && beforeLast.equals(":"));
            if (tokens.get(at).isWord() && !isQualified && isWanted.test(at)) {
                words.add(tokens.get(at).text);
            }
        }
        return words;
    }

    public boolean hasOutsideBrackets(String text) {
        return offsetOutsideBrackets(text) >= 0;
    }

    /** Where this word or sign first stands outside every bracket, or -1. */
    int offsetOutsideBrackets(String text) {
        int index = Tokens.indexOf(tokens, text);
        return index < 0 ? -1 : tokens.get(index).start;
    }

    /** Whether it holds the partner of each of its brackets. */
    public boolean isBalanced() {
        int at = 0;
        while (at < tokens.size() && !tokens.get(at).closes()) {
            at += tokens.get(at).span + 1;
        }
        return at == tokens.size();
    }

    /** On one line, with a space where the source has any gap. */
    public String oneLine() {
        return Tokens.text(tokens);
    }

    /** Its words, literals and signs. Two excerpts that differ only in comments and layout give equal lists. */
    public List<String> spelling() {
        return tokens.stream().map(Token::text).toList();
    }
}
