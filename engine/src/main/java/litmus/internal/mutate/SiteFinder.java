package litmus.internal.mutate;

import com.sun.source.tree.AssertTree;
import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreePathScanner;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import litmus.internal.mutant.Mutant;
import litmus.internal.source.SourceSpan;
import org.jspecify.annotations.Nullable;

/** Finds the mutants of one definition or file, each before those that lie inside its expression or statement. */
final class SiteFinder extends TreePathScanner<@Nullable Void, @Nullable Void> {
    private static final Pattern LOGGING = Pattern.compile(
            "(java\\.util\\.logging|org\\.slf4j|org\\.apache\\.(log4j|logging\\.log4j|commons\\.logging))\\b.*");
    private static final Pattern CHECKING = Pattern.compile("litmus(\\.check)?|(org\\.(junit|assertj|hamcrest))\\b.*");

    private final WrittenCode code;
    private final boolean isCell;
    private final Predicate<String> isChosen;
    private final List<MutantSite> sites = new ArrayList<>();
    private final Set<List<Object>> seen = new HashSet<>();
    private final Map<String, Integer> counts = new HashMap<>();
    private String owner;
    private SourceSpan declaration;
    /** The owner with its parameters' types, which tell overloads apart. */
    private String signature;

    /** {@code isChosen} is asked about each declaration, by a name such as {@code shop.Cart.total}. */
    SiteFinder(WrittenCode code, String home, boolean isCell, Predicate<String> isChosen) {
        this.code = code;
        this.owner = home;
        this.signature = home.isEmpty() ? "" : "." + home;
        this.declaration = code.source.at(0);
        this.isCell = isCell;
        this.isChosen = isChosen;
    }

    List<MutantSite> sitesIn(List<TreePath> declarations) {
        declarations.stream()
                .filter(top -> !(top.getLeaf() instanceof ExpressionTree && isPartOfTests(top)))
                .forEach(top -> visit(top, () -> scan(top, null)));
        return sites;
    }

    @Override
    public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
        if (tree != null) {
            visit(new TreePath(getCurrentPath(), tree), () -> super.scan(tree, null));
        }
        return null;
    }

    private void visit(TreePath path, Runnable children) {
        Tree tree = path.getLeaf();
        String name = declaredName(path);
        if (!name.isEmpty()) {
            String outerOwner = owner;
            String outerSignature = signature;
            SourceSpan outerDeclaration = declaration;
            declaration = new SourceSpan(code.source, code.start(tree), Math.max(code.start(tree), code.end(tree)));
            owner = name.equals("<init>") ? owner : owner.isEmpty() ? name : owner + "." + name;
            signature += "." + name
                    + (tree instanceof MethodTree method
                            ? method.getParameters().stream()
                                    .map(each -> String.valueOf(each.getType()))
                                    .toList()
                            : "");
            var unused = isChosen.test(owner);
            if (!isPartOfTests(path)) {
                children.run();
            }
            owner = outerOwner;
            signature = outerSignature;
            declaration = outerDeclaration;
        } else if (tree instanceof VariableTree || tree instanceof ClassTree) {
            children.run();
        } else if (code.isWritten(path) && !isLeftAlone(path)) {
            if (isChosen.test(owner)) {
                Stream.of(
                                ReturnChanges.at(path, code, isCell),
                                CallChanges.at(path, code),
                                ConditionChanges.at(path, code),
                                ArithmeticChanges.at(path, code))
                        .flatMap(List::stream)
                        .filter(change -> !copiesAClass(change))
                        .filter(change -> seen.add(List.of(change.start(), change.end(), change.replacement())))
                        .forEach(this::add);
            }
            children.run();
        }
    }

    /** Empty for all but a named type, a method and a field. */
    private static String declaredName(TreePath path) {
        Tree tree = path.getLeaf();
        if (tree instanceof ClassTree type) {
            return type.getSimpleName().toString();
        } else if (tree instanceof MethodTree method) {
            return method.getName().toString();
        }
        return tree instanceof VariableTree field && path.getParentPath().getLeaf() instanceof ClassTree
                ? field.getName().toString()
                : "";
    }

    /** In a cell, a method that makes checks is a helper of the tests, and a class with JUnit's methods holds them. */
    private boolean isPartOfTests(TreePath member) {
        if (!isCell) {
            return false;
        }
        return member.getLeaf() instanceof ClassTree type
                ? type.getMembers().stream()
                        .flatMap(each -> each instanceof MethodTree method
                                ? method.getModifiers().getAnnotations().stream()
                                : Stream.empty())
                        .anyMatch(mark -> mark.getAnnotationType()
                                .toString()
                                .matches("(.*\\.)?(Parameterized|Repeated)?Test(Factory)?"))
                : WrittenCode.holds(member, inner -> calls(inner, CHECKING));
    }

    /** Tests are not expected to notice a change in what is logged or asserted. */
    private boolean isLeftAlone(TreePath path) {
        return path.getLeaf() instanceof AssertTree
                || (path.getLeaf() instanceof ExpressionStatementTree statement
                        && calls(new TreePath(path, statement.getExpression()), LOGGING))
                || calls(path, LOGGING);
    }

    /** A second copy of an anonymous class would need a class file that the usual code lacks. */
    private boolean copiesAClass(Change change) {
        return change.operator() != Mutant.Operator.REMOVED_CALL
                && change.changedText(code).contains("{")
                && WrittenCode.holds(change.around(), inner -> inner.getLeaf() instanceof ClassTree);
    }

    private boolean calls(TreePath path, Pattern packages) {
        return path.getLeaf() instanceof MethodInvocationTree
                && packages.matcher(code.packageOf(path)).matches();
    }

    private void add(Change change) {
        String place = signature.substring(1) + " " + change.operator();
        Mutant mutant = new Mutant(
                place + " " + counts.merge(place, 1, Integer::sum),
                owner,
                change.operator(),
                code.source.locate(change.start()),
                change.start(),
                code.source.text().substring(change.start(), change.end()),
                change.replacement(),
                change.missingTest());
        Tree around = change.around().getLeaf();
        sites.add(new MutantSite(
                mutant, code.start(around), code.end(around), Switches.around(change, code), declaration));
    }
}
