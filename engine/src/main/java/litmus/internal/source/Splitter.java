package litmus.internal.source;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part.Kind;

/** Splits a cell into its parts in one pass. It checks brackets and quotes, and leaves the rest to javac. */
public final class Splitter {
    private static final Pattern MAGIC = Pattern.compile("%%?[A-Za-z][\\w-]*|/[A-Za-z]+|!");
    private static final Pattern NEGATION = Pattern.compile("!+\\s*(\\(|(true|false)\\b|[\\w$]+(\\.[\\w$]+)*\\()");

    private static final Pattern TEST_CELL = Pattern.compile("(?is)(\\s++|//[^\\n]*+|/\\*.*?\\*/)*+%%test\\b");

    private final Source source;
    private final Lexer lexer;
    private final Grammar grammar;
    private final Predicate<String> isDefined;
    private final Set<String> declared = new HashSet<>();
    private final List<Part> parts = new ArrayList<>();
    private int leadStart;

    private Splitter(Source source, int start, Predicate<String> isDefined) {
        this.source = source;
        this.leadStart = start == 0 ? TraceLine.endIn(source.text()) : start;
        this.lexer = new Lexer(source.text(), start);
        this.grammar = new Grammar(source, lexer);
        this.isDefined = isDefined;
    }

    /**
     * A cell magic is the only part, with the rest of the cell as its body.
     *
     * @param isDefined the session's names, by which {@code !done} is told from {@code !ls}
     * @throws SourceFault if a bracket, quote or comment is unbalanced
     */
    public static List<Part> split(Source source, Predicate<String> isDefined) {
        Splitter splitter = new Splitter(source, 0, isDefined);
        int at = 0;
        while (splitter.lexer.get(at).kind != Token.Kind.END) {
            at = splitter.readPart(at);
        }
        return splitter.parts;
    }

    /** Reads again a part of Java that {@link #split} once gave, from its {@code leadStart}. */
    public static Part partAt(Source source, int leadStart) {
        Splitter splitter = new Splitter(source, leadStart, name -> true);
        splitter.readPart(0);
        return splitter.parts.get(0);
    }

    /** All of a text that is the body of a test, as one part. Empty if it holds no code. */
    public static Optional<Part> body(Source source) {
        List<Token> tokens = new Lexer(source.text(), 0).all();
        return tokens.isEmpty()
                ? Optional.empty()
                : Optional.of(new Part(Kind.TEST, source, tokens, List.of(), 0, Optional.empty()));
    }

    /** Whether the text is a {@code %%test} cell. Quick, as it reads only the comments at the top. */
    public static boolean isTestCell(String text) {
        return TEST_CELL
                .matcher(text)
                .region(TraceLine.endIn(text), text.length())
                .lookingAt();
    }

    public static boolean isModifier(String word) {
        return Grammar.MODIFIERS.contains(word);
    }

    private int readPart(int start) {
        Token first = lexer.get(start);
        if (first.is(";")) {
            leadStart = first.end();
            return start + 1;
        }
        if (startsMagic(first)) {
            return readMagic(start, start);
        }
        Grammar.Shape shape = grammar.read(start);
        if (shape.kind() == Kind.MAGIC) {
            return readMagic(start, shape.end());
        }
        shape.names().forEach(name -> declared.add(name.text));
        parts.add(new Part(
                shape.kind(), source, lexer.range(start, shape.end()), shape.names(), leadStart, Optional.empty()));
        leadStart = afterTrailingComment(lexer.get(shape.end() - 1).end());
        return shape.end();
    }

    /** A comment on the line where a part ends is not about the next part. */
    private int afterTrailingComment(int end) {
        int at = end;
        while (at < source.text().length() && source.text().charAt(at) == ' ') {
            at++;
        }
        return source.text().startsWith("//", at) ? source.lineEnd(at) : end;
    }

    private boolean startsMagic(Token first) {
        if (!(first.is("%") || first.is("/") || first.is("!")) || !source.startsLine(first.start)) {
            return false;
        }
        String line = source.text().substring(first.start, source.lineEnd(first.start));
        if (!first.is("!")) {
            return MAGIC.matcher(line).lookingAt();
        }
        String word = line.replaceFirst("^!+\\s*([\\w$]*).*", "$1");
        return !NEGATION.matcher(line).lookingAt() && !declared.contains(word) && !isDefined.test(word);
    }

    private int readMagic(int start, int sign) {
        int offset = lexer.get(sign).start;
        int end = source.lineEnd(offset);
        String line = source.text().substring(offset, end);
        Matcher name = MAGIC.matcher(line);
        if (!name.lookingAt()) {
            throw new SourceFault(offset, "Expected a magic's name here, as in %jars lib/*.jar.");
        }
        String body = "";
        if (line.startsWith("%%")) {
            if (!parts.isEmpty() || sign > start) {
                throw new SourceFault(
                        offset, name.group() + " takes the whole cell, so only comments may stand before it.");
            }
            body = source.text().substring(Math.min(end + 1, source.text().length()));
            end = source.text().length();
        }
        MagicCall call = new MagicCall(name.group(), line.substring(name.end()).strip(), body, source.locate(offset));
        parts.add(new Part(Kind.MAGIC, source, lexer.range(start, sign + 1), List.of(), leadStart, Optional.of(call)));
        lexer.resume(sign + 1, end);
        leadStart = end;
        return sign + 1;
    }
}
