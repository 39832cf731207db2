package litmus.internal.export.text;

import java.util.List;
import java.util.function.Function;
import litmus.internal.language.Construct;
import litmus.internal.source.BlockRewriter;
import litmus.internal.source.Edits;
import litmus.internal.source.JavaText;
import litmus.internal.source.Part;
import litmus.internal.source.Source;
import litmus.internal.source.Splitter;
import litmus.internal.source.TestTypes;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;
import litmus.result.Location;

/** Rewrites the forms of the test language that are not Java. */
public final class TestSyntax {

    private TestSyntax() {}

    /** With {@code SECTION("name") { … }} and its like in the forms that javac can parse. */
    public static String withPlainBlocks(String code) {
        return rewrite(code, tokens -> BlockRewriter.edits(tokens, null));
    }

    /** With {@code type} in the place of {@code TestType}. */
    public static String withType(String code, String type) {
        return rewrite(code, tokens -> {
            Edits edits = new Edits();
            TestTypes.substitute(tokens, type, edits);
            return edits;
        });
    }

    /** With the block of each compile check as a string. Those blocks are added to {@code quoted}. */
    public static String withCompileChecksAsText(String code, List<String> quoted) {
        List<Token> tokens = tokens(code);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int at = 0; at + 1 < tokens.size(); at++) {
            Token name = tokens.get(at);
            if (Construct.is(name.text(), Construct.Kind.COMPILE_CHECK)
                    && tokens.get(at + 1).is("(")
                    && name.start() >= copied) {
                Token close = tokens.get(at + 2 + Tokens.inside(tokens, at + 1).size());
                String block = withPlainBlocks(
                        JavaCode.unindent(code.substring(tokens.get(at + 1).end(), close.start())));
                quoted.add(block);
                text.append(code, copied, name.start())
                        .append("CompileChecks." + methodFor(Construct.valueOf(name.text())) + "(")
                        .append(JavaCode.literal(block.contains("\n") ? block + "\n" : block));
                copied = close.start();
            }
        }
        return text.append(code, copied, code.length()).toString();
    }

    private static String methodFor(Construct compileCheck) {
        return switch (compileCheck) {
            case CHECK_COMPILES -> "compiles";
            case CHECK_NOT_COMPILES -> "doesNotCompile";
            case REQUIRE_COMPILES -> "mustCompile";
            case REQUIRE_NOT_COMPILES -> "mustNotCompile";
            default -> throw new IllegalArgumentException(compileCheck + " is not a compile check");
        };
    }

    /** Makes the edits that a function finds for the tokens of {@code code}. */
    private static String rewrite(String code, Function<List<Token>, Edits> edits) {
        List<Token> tokens = tokens(code);
        if (tokens.isEmpty()) {
            return code;
        }
        JavaText text = new JavaText(new Source(code, Location.UNKNOWN));
        edits.apply(tokens).apply(tokens, text);
        return code.substring(0, tokens.get(0).start())
                + text
                + code.substring(tokens.get(tokens.size() - 1).end());
    }

    private static List<Token> tokens(String code) {
        return Splitter.body(new Source(code, Location.UNKNOWN))
                .map(Part::tokens)
                .orElse(List.of());
    }
}
