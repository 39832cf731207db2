package litmus.internal.grade;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import litmus.internal.assignment.Region;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.source.Declarations;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/** Refuses a hidden check that is in no test. Only tests carry points, so a submission could fail it and lose nothing. */
final class LooseChecks {
    private static final Pattern CHECK = Pattern.compile("(CONST\\w+_)?(CHECK|REQUIRE)(_[A-Z_]+)?|assert([A-Z]\\w*)?");

    private LooseChecks() {}

    static void refuse(MasterCell cell, Part part) throws UnreadableFile {
        if (Parts.isStatement(part)
                && !cell.code().isOneTest()
                && cell.startsIn(Region.Kind.HIDDEN_TESTS, part)
                && (CHECK.matcher(part.code().first()).matches() || hasCheck(SyntaxTree.of(part)))) {
            throw cell.marked()
                    .errorAt(
                            cell.firstLine(part),
                            "this hidden check is in no test, so failing it would cost no points. Move it into a"
                                    + " TEST_CASE.");
        }
    }

    /** Arguments are passed over, as a check in a lambda may be kept for a test to run. */
    private static boolean hasCheck(SyntaxTree syntax) {
        List<Tree> arguments = new ArrayList<>();
        syntax.all(MethodInvocationTree.class).forEach(call -> arguments.addAll(call.getArguments()));
        syntax.all(NewClassTree.class).forEach(creation -> arguments.addAll(creation.getArguments()));
        return syntax.all(Tree.class).stream()
                .filter(LooseChecks::isCheck)
                .map(syntax::code)
                .anyMatch(check -> arguments.stream()
                        .noneMatch(argument -> syntax.code(argument).contains(check)));
    }

    private static boolean isCheck(Tree tree) {
        return tree instanceof AssertTree
                || (tree instanceof MethodInvocationTree call
                        && CHECK.matcher(Declarations.simpleName(call.getMethodSelect()))
                                .matches());
    }
}
