package litmus.internal.source;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import litmus.check.CheckForm;
import litmus.internal.language.Construct;
import litmus.internal.language.Construct.Kind;
import org.jspecify.annotations.Nullable;

/** Turns the blocks that Java cannot parse into forms that it can, and that the javac plugin then expands. */
public final class BlockRewriter {

    private static final Set<String> BEFORE_STATEMENT = Set.of("{", "}", ";", ":", ")", "else", "do");

    private final List<Token> tokens;
    private final Edits edits = new Edits();
    private final Map<String, Boolean> declared = new HashMap<>();
    private final @Nullable CompileCheckBlocks compileChecks;

    private BlockRewriter(List<Token> tokens, @Nullable CompileCheckBlocks compileChecks) {
        this.tokens = tokens;
        this.compileChecks = compileChecks;
    }

    static boolean takesBlock(String name) {
        return Construct.is(name, Kind.SECTION, Kind.INPUT, Kind.PROPERTY);
    }

    /**
     * The edits for these tokens. Only a test has {@code compileChecks}.
     *
     * @throws SourceFault if a block is malformed or misplaced
     */
    public static Edits edits(List<Token> tokens, @Nullable CompileCheckBlocks compileChecks) {
        BlockRewriter rewriter = new BlockRewriter(tokens, compileChecks);
        for (int at = 0; at < tokens.size() - 1; at++) {
            if (tokens.get(at).is("enum")) {
                at = rewriter.afterEnumConstants(at);
            } else if (tokens.get(at).isWord() && tokens.get(at + 1).is("(") && rewriter.startsStatement(at)) {
                rewriter.rewrite(at);
            }
        }
        return rewriter.edits;
    }

    /** A constant such as {@code WHEN("x") { … }} only looks like a block. */
    private int afterEnumConstants(int keyword) {
        int open = Tokens.indexOf(tokens.subList(keyword, tokens.size()), "{");
        if (open < 0) {
            return keyword;
        }
        List<Token> body = Tokens.inside(tokens, keyword + open);
        int semicolon = Tokens.indexOf(body, ";");
        return keyword + open + (semicolon < 0 ? body.size() : semicolon);
    }

    private boolean startsStatement(int at) {
        return at == 0 || BEFORE_STATEMENT.contains(tokens.get(at - 1).text) || followsArrow(at);
    }

    private boolean followsArrow(int at) {
        return at > 1 && tokens.get(at - 1).is(">") && tokens.get(at - 2).is("-");
    }

    private void rewrite(int at) {
        Token name = tokens.get(at);
        int close = at + 1 + tokens.get(at + 1).span;
        if (Construct.named(name.text).isPresent() && isDeclaredHere(name.text)) {
            return;
        }
        if (Construct.is(name.text, Kind.PROPERTY)) {
            rewriteProperty(at, close);
        } else if (takesBlock(name.text)) {
            rewriteBlock(at, close);
        } else if (Construct.standsAtTopLevel(name.text)) {
            throw new SourceFault(
                    name.start,
                    name.text
                            + " must stand at the top level of a cell. Inside a test, use SECTION(\"name\") { … } or GENERATE(…).");
        } else if (Construct.is(name.text, Kind.OUTPUT)) {
            rewriteOutput(at, close);
        } else if (Construct.is(name.text, Kind.COMPILE_CHECK)) {
            if (compileChecks == null || !isBlock(at + 2, close - 1)) {
                throw new SourceFault(
                        name.start,
                        name.text + " takes one block and stands in a test's own body, as in "
                                + Construct.valueOf(name.text).usage());
            }
            compileChecks.rewrite(tokens.subList(at, close + 1), edits);
        } else if (tokens.get(at + 2).is("{")
                && CheckForm.named(name.text)
                        .filter(CheckForm::watchesExceptions)
                        .isPresent()) {
            edits.insert(tokens.get(at + 2).start, "() -> ");
        }
    }

    /** Whether the tokens declare a method or a class of this name, which then is not the test language's. */
    private boolean isDeclaredHere(String word) {
        return declared.computeIfAbsent(
                word,
                key -> IntStream.range(1, tokens.size() - 1)
                        .filter(at -> tokens.get(at).is(word) && !startsStatement(at))
                        .anyMatch(at -> tokens.get(at - 1).text.matches("class|enum|record") || startsMethod(at)));
    }

    private boolean startsMethod(int name) {
        int after = name + 2 + tokens.get(name + 1).span;
        return tokens.get(name + 1).is("(")
                && !tokens.get(name - 1).is("new")
                && after < tokens.size()
                && tokens.get(after).text.matches("\\{|throws");
    }

    private void rewriteBlock(int at, int close) {
        Token name = tokens.get(at);
        if (close + 1 < tokens.size() && tokens.get(close + 1).is("{")) {
            int end = close + 1 + tokens.get(close + 1).span;
            boolean braced = followsArrow(at)
                    || (end + 1 < tokens.size() && tokens.get(end + 1).is("else"));
            edits.insert(name.start, braced ? "{ if (" : "if (");
            edits.insert(tokens.get(close).end(), ")");
            edits.insert(tokens.get(end).end(), braced ? " }" : "");
        }
    }

    /** {@code FOR_ALL(int a, int b) { … }} becomes {@code if (FOR_ALL()) { int a = DRAW(); int b = DRAW(); … }}. */
    private void rewriteProperty(int at, int close) {
        boolean hasBlock = close + 1 < tokens.size() && tokens.get(close + 1).is("{");
        if (!hasBlock || close == at + 2) {
            rewriteBlock(at, close);
            return;
        }
        int depth = 0;
        for (int next = at + 2, first = next;
                next <= close;
                next += 1 + Math.max(0, next < close ? tokens.get(next).span : 0)) {
            Token token = tokens.get(next);
            depth += token.is("<") ? 1 : token.is(">") ? -1 : 0;
            if (next == close || (depth == 0 && token.is(","))) {
                if (next - first < 2
                        || !(tokens.get(next - 1).isWord()
                                || tokens.get(next - 1).is("]"))) {
                    throw new SourceFault(
                            tokens.get(first).start,
                            "Each parameter needs a type and a name, as in " + Construct.FOR_ALL.usage()
                                    + " For a generator, write var n = DRAW(…); inside the block.");
                }
                edits.replace(token, " = DRAW();");
                first = next + 1;
            }
        }
        int end = close + 1 + tokens.get(close + 1).span;
        boolean braced = followsArrow(at)
                || (end + 1 < tokens.size() && tokens.get(end + 1).is("else"));
        edits.insert(tokens.get(at).start, braced ? "{ if (" : "if (");
        edits.replace(tokens.get(at + 1), "()) { ");
        edits.replace(tokens.get(close + 1), "");
        edits.insert(tokens.get(end).end(), braced ? " }" : "");
    }

    private void rewriteOutput(int at, int close) {
        List<List<Token>> arguments = Tokens.arguments(Tokens.inside(tokens, at + 1));
        if (arguments.size() != 2) {
            Token name = tokens.get(at);
            throw new SourceFault(
                    name.start,
                    name.text + " takes a text and a block, as in " + name.text + "(\"hi\\n\", { greet(); });");
        }
        int open = close - arguments.get(1).size();
        if (isBlock(open, close - 1)) {
            boolean ended = !followsArrow(at)
                    && close + 1 < tokens.size()
                    && tokens.get(close + 1).is(";");
            edits.insert(tokens.get(at).start, "{ if (");
            edits.replace(tokens.get(open - 1), "))");
            edits.replace(
                    tokens.get(close).start,
                    tokens.get(ended ? close + 1 : close).end(),
                    " }");
        }
    }

    private boolean isBlock(int first, int last) {
        return tokens.get(first).is("{") && first + tokens.get(first).span == last;
    }
}
