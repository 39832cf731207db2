package litmus.internal.source;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.session.MagicCall;
import litmus.result.Location;

/**
 * One top-level piece of a cell.
 *
 * @param tokens never empty
 * @param names what a declaration declares; a variable declaration may have several
 * @param leadStart where the comments above it start
 * @param magic the call, in a magic's part, whose tokens are then what stands before it
 */
public record Part(
        Kind kind, Source source, List<Token> tokens, List<Token> names, int leadStart, Optional<MagicCall> magic) {
    /** The sorts of part. */
    public enum Kind {
        MAGIC,
        PACKAGE,
        IMPORT,
        TYPE,
        METHOD,
        VARIABLE,
        /** A statement with a keyword or a block of its own. */
        STATEMENT,
        EXPRESSION,
        /** A test, or a block that belongs with tests, such as {@code EXO_SETUP}. */
        TEST
    }

    /** A part is itself alone. Comparing its tokens would cost each lookup the part's length. */
    @Override
    public boolean equals(Object other) {
        return this == other;
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(this);
    }

    public Token first() {
        return tokens.get(0);
    }

    public Token last() {
        return tokens.get(tokens.size() - 1);
    }

    /** The first name that it declares. */
    public String name() {
        return names.get(0).text();
    }

    /** All the names that it declares. */
    public List<String> declaredNames() {
        return names.stream().map(Token::text).toList();
    }

    public CodeExcerpt code() {
        return new CodeExcerpt(tokens);
    }

    public Location location() {
        return source.locate(first().start());
    }

    /** As written, with the comments above it. */
    public String text() {
        return source.text().substring(leadStart, last().end()).strip();
    }

    /** The tokens without a final semicolon. */
    public List<Token> bareTokens() {
        return last().is(";") ? tokens.subList(0, tokens.size() - 1) : tokens;
    }

    /** Every word in it, among which are all the names that it can refer to. */
    public Set<String> words() {
        return code().words();
    }

    /** Whether one of these stands outside every bracket. */
    public boolean hasOutsideBrackets(String text) {
        return Tokens.indexOf(tokens, text) >= 0;
    }

    /** Equal for two declarations of which the second would replace the first, as far as their text shows. */
    public String signature() {
        if (kind != Kind.METHOD) {
            return kind + " " + name();
        }
        List<Token> parameters = Tokens.inside(tokens, tokens.indexOf(names.get(0)) + 1);
        return name()
                + Tokens.arguments(parameters).stream()
                        .map(each -> Tokens.text(each.subList(0, Math.max(0, each.size() - 1))))
                        .toList();
    }

    /** From its first token to its last. */
    public SourceSpan span() {
        return new SourceSpan(source, first().start, last().end());
    }
}
