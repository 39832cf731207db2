package litmus.internal.source;

/** A word, a literal or one character of punctuation, so that {@code >>} is two tokens. */
public final class Token {
    /** What the text is. */
    enum Kind {
        WORD,
        STRING,
        OTHER,
        END
    }

    final Kind kind;
    final String text;
    final int start;
    /** For an opening bracket, how many tokens further on its partner stands. */
    int span;

    Token(Kind kind, String text, int start) {
        this.kind = kind;
        this.text = text;
        this.start = start;
    }

    public String text() {
        return text;
    }

    public int start() {
        return start;
    }

    public int end() {
        return start + text.length();
    }

    public boolean is(String other) {
        return text.equals(other);
    }

    public boolean isWord() {
        return kind == Kind.WORD;
    }

    boolean opens() {
        return kind == Kind.OTHER && (is("(") || is("{") || is("["));
    }

    boolean closes() {
        return kind == Kind.OTHER && (is(")") || is("}") || is("]"));
    }
}
