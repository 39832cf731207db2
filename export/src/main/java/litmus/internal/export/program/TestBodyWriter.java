package litmus.internal.export.program;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.TestSyntax;
import litmus.internal.journal.Timeline;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.TestBlock;
import litmus.internal.source.TestTypes;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** Writes the body of a test or a hook as Java, with the definitions of one moment. */
record TestBodyWriter(Timeline timeline, long moment, CodeStyle style, GeneratedNames names) {

    /** Whether the block is all of a {@code %%test "name"} cell. */
    static boolean isWholeCell(TestBlock block) {
        return block.body().size() == block.part().tokens().size();
    }

    /** {@code name} is that of its method. */
    TestMethodCode write(TestBlock block, String name) {
        if (block.form() == TestBlock.Form.JUNIT) {
            return TestMethodCode.of(Tokens.text(block.body()));
        } else if (block.form() == TestBlock.Form.CTEST) {
            return TestMethodCode.of(Tokens.text(block.body()).replace("::", ".") + "(" + ctestArgument(block) + ");");
        }
        List<String> quoted = new ArrayList<>();
        String original = statements(block);
        String body = TestSyntax.withPlainBlocks(TestSyntax.withCompileChecksAsText(original, quoted));
        String thrown = "()" + names.throwsClause(style);
        if (block.returnsVerdict()) {
            String verdict = names.methods.take(name + "Verdict", "");
            return new TestMethodCode(
                    "EXO_RESULT(" + verdict + "());",
                    "@ExoBody\n"
                            + JavaCode.block(
                                    "private static " + names.ofJavaLang("Object") + " " + verdict + thrown, body),
                    quoted);
        } else if (block.extra().isEmpty()) {
            return new TestMethodCode(body, "", quoted);
        }
        String fixture = names.classes.take(JavaNames.capitalised(name) + "Fixture", "");
        return new TestMethodCode(
                fixture + " fixture = new " + fixture + "();\n"
                        + JavaCode.block(
                                "try (" + names.ofJavaLang("AutoCloseable")
                                        + " closing = LitmusScope.closing(fixture))",
                                "fixture." + name + "();"),
                JavaCode.block(
                        "private static class " + fixture + " extends " + fixtureType(block),
                        fixture + thrown + " {}\n\n" + JavaCode.block("void " + name + thrown, body)),
                quoted);
    }

    /** As the user wrote them, with the type of a template. */
    static String statements(TestBlock block) {
        return JavaCode.spread(TestSyntax.withType(bodyWithComments(block), block.type()));
    }

    /** A template test gives its type to a generic fixture. */
    String fixtureType(TestBlock block) {
        String fixture = TestSyntax.withType(JavaCode.of(block.part(), block.extra()), block.type());
        boolean takesType = !block.type().isEmpty()
                && declarationsOf(fixture)
                        .anyMatch(tree -> tree instanceof ClassTree type
                                && !type.getTypeParameters().isEmpty());
        return takesType ? fixture + "<" + TestTypes.boxed(block.type()) + ">" : fixture;
    }

    /** A ctest function always has its one parameter, which is null unless an argument is given. */
    private String ctestArgument(TestBlock block) {
        String given = JavaCode.of(block.part(), block.extra());
        if (!given.isEmpty() && !given.matches("NULL|null")) {
            return given;
        }
        List<Tree> functions = declarationsOf(Tokens.text(block.body())).toList();
        boolean takesNothing = functions.isEmpty()
                ? given.isEmpty()
                : functions.stream()
                        .anyMatch(tree -> tree instanceof MethodTree method
                                && method.getParameters().isEmpty());
        return takesNothing ? "" : "null";
    }

    private Stream<Tree> declarationsOf(String name) {
        return timeline.named(name, moment).stream()
                .map(defined -> SyntaxTree.of(timeline.part(defined)).roots().get(0));
    }

    private static String bodyWithComments(TestBlock block) {
        Part part = block.part();
        if (block.body().isEmpty()) {
            return "";
        } else if (isWholeCell(block)) {
            return JavaCode.unindent("\n" + part.source().text());
        }
        int first = part.tokens().indexOf(block.body().get(0));
        Token open = part.tokens().get(first - 1);
        Token close = part.tokens().get(first + block.body().size());
        return JavaCode.unindent(part.source().text().substring(open.end(), close.start()));
    }
}
