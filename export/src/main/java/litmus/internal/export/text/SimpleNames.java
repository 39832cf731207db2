package litmus.internal.export.text;

import static java.util.stream.Collectors.toSet;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.IfTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import java.util.HashSet;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/**
 * The simple names that a piece of code uses and does not declare itself, any of which may need an import.
 *
 * @param conditions the methods whose call is the whole condition of an {@code if}, as in {@code if (SECTION("a"))}
 */
public record SimpleNames(Set<NamespacedName> names, Set<String> conditions) {

    public static SimpleNames of(Part part) {
        return of(SyntaxTree.of(part));
    }

    public static SimpleNames ofStatements(String code) {
        return of(JavaCode.parseStatements(code));
    }

    /** Of fields, methods and classes, with any modifiers. */
    public static SimpleNames ofMembers(String code) {
        return ofStatements("class $ {\n" + code + "\n}");
    }

    public SimpleNames plus(SimpleNames other) {
        return new SimpleNames(StateUse.union(names, other.names), StateUse.union(conditions, other.conditions));
    }

    private static SimpleNames of(SyntaxTree syntax) {
        Set<Tree> called = syntax.all(MethodInvocationTree.class).stream()
                .map(MethodInvocationTree::getMethodSelect)
                .collect(toSet());
        Set<Tree> tested = new HashSet<>();
        for (IfTree choice : syntax.all(IfTree.class)) {
            if (choice.getCondition() instanceof ParenthesizedTree condition
                    && condition.getExpression() instanceof MethodInvocationTree call) {
                tested.add(call.getMethodSelect());
            }
        }
        Set<NamespacedName> names = new HashSet<>();
        Set<String> conditions = new HashSet<>();
        for (IdentifierTree identifier : syntax.all(IdentifierTree.class)) {
            String name = identifier.getName().toString();
            if (tested.contains(identifier)) {
                conditions.add(name);
            } else if (called.contains(identifier)) {
                names.add(new NamespacedName(Part.Kind.METHOD, name));
            } else {
                // The tree does not say which of the two the "a" of "a.b" is.
                names.add(new NamespacedName(Part.Kind.TYPE, name));
                names.add(new NamespacedName(Part.Kind.VARIABLE, name));
            }
        }
        for (ClassTree type : syntax.all(ClassTree.class)) {
            names.remove(new NamespacedName(Part.Kind.TYPE, type.getSimpleName().toString()));
        }
        for (MethodTree method : syntax.all(MethodTree.class)) {
            names.remove(new NamespacedName(Part.Kind.METHOD, method.getName().toString()));
            conditions.remove(method.getName().toString());
        }
        return new SimpleNames(names, conditions);
    }
}
