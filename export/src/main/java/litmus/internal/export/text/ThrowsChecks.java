package litmus.internal.export.text;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.check.CheckForm;
import litmus.internal.source.SyntaxTree;

/**
 * Writes {@code CHECK_THROWS_AS(call(), IOException)} and its like as {@code CHECK_THROWS_AS(() -> call(),
 * IOException.class)}. Only the javac plugin takes the first form.
 */
public final class ThrowsChecks {
    private static final String OPENING = "class $ {\n";

    private final String code;
    private final SyntaxTree syntax;
    private final JavaNames names;

    private ThrowsChecks(String member) {
        code = OPENING + member + "\n}";
        syntax = JavaCode.parseStatements(code);
        names = new JavaNames(JavaCode.words(member));
    }

    /** Of a field, a method or a class. */
    public static String withLambdas(String member) {
        if (!member.contains("THROW")) {
            return member;
        }
        ThrowsChecks checks = new ThrowsChecks(member);
        List<MethodInvocationTree> calls = checks.syntax.all(MethodInvocationTree.class).stream()
                .filter(checks::needsRewriting)
                .toList();
        TextEdits edits = new TextEdits();
        calls.forEach(call -> checks.rewrite(call, edits));
        String text = edits.applyTo(checks.code);
        // A check inside another is left for the next round.
        return calls.isEmpty() ? member : withLambdas(text.substring(OPENING.length(), text.length() - 2));
    }

    private boolean needsRewriting(MethodInvocationTree call) {
        return CheckForm.named(call.getMethodSelect().toString())
                        .filter(form -> form.watchesExceptions()
                                && form.parameters().size()
                                        == call.getArguments().size())
                        .isPresent()
                && (!isCode(call.getArguments().get(0)) || bareType(call).isPresent());
    }

    private static boolean isCode(Tree argument) {
        return argument instanceof LambdaExpressionTree || argument instanceof MemberReferenceTree;
    }

    private Optional<? extends Tree> bareType(MethodInvocationTree call) {
        return call.getArguments().stream()
                .skip(1)
                .limit(1)
                .filter(type -> syntax.text(type).matches("([\\w$]+\\.)*\\p{Lu}([\\w$]*\\p{Ll}[\\w$]*)?"))
                .findFirst();
    }

    private void rewrite(MethodInvocationTree call, TextEdits edits) {
        ExpressionTree watched = call.getArguments().get(0);
        if (isCode(watched)) {
            bareType(call).ifPresent(type -> edits.insert(syntax.end(type), ".class"));
            return;
        }
        Set<String> changing = changingLocalsAround(call);
        List<String> before = new ArrayList<>();
        String lambda;
        if (assignedIn(watched).anyMatch(changing::contains)) {
            String caught = names.take("caught", "");
            String thrown = names.take("thrown", "");
            String fault = names.take("fault", "");
            before.add("Throwable " + caught + " = null;");
            before.add(JavaCode.block("try", statement(watched, syntax.text(watched)))
                    + JavaCode.block(" catch (Throwable " + fault + ")", caught + " = " + fault + ";"));
            before.add("Throwable " + thrown + " = " + caught + ";");
            lambda = "() -> { if (" + thrown + " != null) throw " + thrown + "; }";
        } else {
            String text = withCopies(watched, changing, before);
            lambda = "() -> " + (JavaCode.isStatement(watched) ? text : "{ " + statement(watched, text) + " }");
        }
        String check = code.substring(syntax.start(call), syntax.start(watched))
                + lambda
                + code.substring(syntax.end(watched), syntax.end(call));
        if (before.isEmpty()) {
            edits.replace(syntax.start(call), syntax.end(call), check);
            return;
        }
        before.add(check + ";");
        Tree whole = syntax.all(ExpressionStatementTree.class).stream()
                .filter(each -> each.getExpression().equals(call))
                .<Tree>map(each -> each)
                .findFirst()
                .orElse(call);
        boolean isInBlock = syntax.all(BlockTree.class).stream()
                .anyMatch(block -> block.getStatements().contains(whole));
        String statements = String.join("\n", before);
        edits.replace(
                syntax.start(whole),
                syntax.end(whole),
                JavaCode.alignedAt(
                        code,
                        syntax.start(whole),
                        isInBlock ? statements : JavaCode.block("", statements).strip()));
    }

    /** A lambda may use only variables that never change, so it gets copies, which are added to {@code declarations}. */
    private String withCopies(ExpressionTree watched, Set<String> changing, List<String> declarations) {
        Set<Tree> called = syntax.all(MethodInvocationTree.class).stream()
                .map(MethodInvocationTree::getMethodSelect)
                .collect(toSet());
        Map<String, String> copies = new LinkedHashMap<>();
        TextEdits edits = new TextEdits();
        inside(watched, IdentifierTree.class)
                .filter(name -> changing.contains(name.toString()) && !called.contains(name))
                .forEach(name -> edits.replace(
                        syntax.start(name),
                        syntax.end(name),
                        copies.computeIfAbsent(
                                name.toString(), own -> names.take("current" + JavaNames.capitalised(own), ""))));
        copies.forEach((own, copy) -> declarations.add("var " + copy + " = " + own + ";"));
        return edits.applyTo(code, syntax.start(watched), syntax.end(watched));
    }

    private String statement(ExpressionTree expression, String text) {
        return (JavaCode.isStatement(expression) ? "" : "var " + names.take("unused", "") + " = ") + text + ";";
    }

    /** The parameters and variables, declared before the call in its member of the class, that are assigned anywhere. */
    private Set<String> changingLocalsAround(Tree call) {
        Set<Tree> members = syntax.all(ClassTree.class).stream()
                .flatMap(type -> type.getMembers().stream())
                .collect(toSet());
        Tree member = members.stream()
                .filter(each -> !(each instanceof ClassTree) && JavaCode.holds(syntax, each, call))
                .max(Comparator.comparingInt(syntax::start))
                .orElseThrow();
        Set<String> assigned = assignedIn(member).collect(toSet());
        return inside(member, VariableTree.class)
                .filter(variable -> !members.contains(variable) && syntax.start(variable) < syntax.start(call))
                .map(variable -> variable.getName().toString())
                .filter(assigned::contains)
                .collect(toSet());
    }

    private Stream<String> assignedIn(Tree tree) {
        return inside(tree, ExpressionTree.class)
                .flatMap(each -> JavaCode.assignedBy(each).stream())
                .map(Object::toString);
    }

    private <T extends Tree> Stream<T> inside(Tree outer, Class<T> type) {
        return syntax.all(type).stream().filter(each -> JavaCode.holds(syntax, outer, each));
    }
}
