package litmus.internal.export.program;

import java.util.List;
import java.util.Set;
import litmus.internal.export.history.Timeline;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.source.Edits;
import litmus.internal.source.Part;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TestTypes;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/**
 * A test or a hook as Java.
 *
 * @param statements the body of its method
 * @param support the members that those need beside that method; may be empty
 * @param original the text that its names stand in, some of which may by now be inside a string
 */
record TestMethodCode(String statements, String support, String original) {
    private static final Set<String> COMPILE_CHECKS = Set.of("CHECK_COMPILES", "CHECK_NOT_COMPILES");

    /** What the writing of one test needs to know. */
    record Setting(Timeline timeline, long moment, Style style, JavaNames methodNames, JavaNames classNames) {
        /** Whether a definition of this name has these tokens right after its name. */
        boolean declares(String name, String... following) {
            return timeline.named(name, moment).stream()
                    .map(timeline::part)
                    .anyMatch(part -> part.tokens().stream()
                            .skip(part.tokens().indexOf(part.names().get(0)) + 1L)
                            .limit(following.length)
                            .map(Token::text)
                            .toList()
                            .equals(List.of(following)));
        }
    }

    static TestMethodCode of(String statements) {
        return new TestMethodCode(statements, "", statements);
    }

    static boolean hasCompileChecks(TestBlock block) {
        return block.words().stream().anyMatch(COMPILE_CHECKS::contains);
    }

    static TestMethodCode of(TestBlock block, String name, Setting setting) {
        if (block.form() == TestBlock.Form.JUNIT) {
            return of(Tokens.text(block.body()));
        } else if (block.form() == TestBlock.Form.CTEST) {
            return of(Tokens.text(block.body()).replace("::", ".") + "(" + argument(block, setting) + ");");
        }
        String original = withType(written(block), block.type());
        String body = JavaCode.withPlainBlocks(withCompileChecksAsText(JavaCode.spread(original)));
        String thrown = "()" + setting.style().throwsClause();
        if (block.returnsVerdict()) {
            String verdict = setting.methodNames().take(name + "Verdict", "");
            return new TestMethodCode(
                    "EXO_RESULT(" + verdict + "());",
                    "@ExoBody\n" + JavaCode.block("private static Object " + verdict + thrown, body),
                    original);
        } else if (block.extra().isEmpty()) {
            return new TestMethodCode(body, "", original);
        }
        String fixture = setting.classNames().take(JavaNames.capitalised(name) + "Fixture", "");
        String parent = withType(JavaCode.of(block.part(), block.extra()), block.type());
        boolean takesType = !block.type().isEmpty() && setting.declares(parent, "<");
        return new TestMethodCode(
                fixture + " fixture = new " + fixture + "();\n"
                        + JavaCode.block(
                                "try (AutoCloseable closing = LitmusScope.closing(fixture))",
                                "fixture." + name + "();"),
                JavaCode.block(
                        "private static class " + fixture + " extends " + parent
                                + (takesType ? "<" + TestTypes.boxed(block.type()) + ">" : ""),
                        fixture + thrown + " {}\n\n" + JavaCode.block("void " + name + thrown, body)),
                original);
    }

    /** Whether the block is all of a {@code %%test "name"} cell. */
    static boolean isWholeCell(TestBlock block) {
        return block.body().size() == block.part().tokens().size();
    }

    /** The body with its comments. */
    private static String written(TestBlock block) {
        Part part = block.part();
        if (block.body().isEmpty()) {
            return "";
        } else if (isWholeCell(block)) {
            return JavaCode.unindent("\n" + part.source().text());
        }
        int first = part.tokens().indexOf(block.body().get(0));
        return JavaCode.unindent(part.source()
                .text()
                .substring(
                        part.tokens().get(first - 1).end(),
                        part.tokens().get(first + block.body().size()).start()));
    }

    private static String withType(String code, String type) {
        return JavaCode.rewrite(code, tokens -> {
            Edits edits = new Edits();
            TestTypes.substitute(tokens, type, edits);
            return edits;
        });
    }

    private static String withCompileChecksAsText(String code) {
        List<Token> tokens = JavaCode.tokens(code);
        StringBuilder text = new StringBuilder();
        int copied = 0;
        for (int at = 0; at + 1 < tokens.size(); at++) {
            Token name = tokens.get(at);
            if (COMPILE_CHECKS.contains(name.text()) && tokens.get(at + 1).is("(") && name.start() >= copied) {
                Token close = tokens.get(at + 2 + Tokens.inside(tokens, at + 1).size());
                String block = JavaCode.withPlainBlocks(
                        JavaCode.unindent(code.substring(tokens.get(at + 1).end(), close.start())));
                text.append(code, copied, name.start())
                        .append(name.is("CHECK_COMPILES") ? "CompileChecks.compiles(" : "CompileChecks.doesNotCompile(")
                        .append(JavaCode.literal(block.contains("\n") ? block + "\n" : block));
                copied = close.start();
            }
        }
        return text.append(code, copied, code.length()).toString();
    }

    /** A ctest function always has its one parameter, which is null unless an argument is given. */
    private static String argument(TestBlock block, Setting setting) {
        String given = JavaCode.of(block.part(), block.extra());
        if (!given.isEmpty() && !given.matches("NULL|null")) {
            return given;
        }
        String method = Tokens.text(block.body());
        boolean takesNothing =
                setting.timeline().named(method, setting.moment()).isEmpty()
                        ? given.isEmpty()
                        : setting.declares(method, "(", ")");
        return takesNothing ? "" : "null";
    }
}
