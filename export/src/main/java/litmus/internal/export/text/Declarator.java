package litmus.internal.export.text;

import com.sun.source.tree.ArrayTypeTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import java.util.Optional;
import javax.lang.model.element.Modifier;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/** One variable of a declaration, which may have several. */
public final class Declarator {
    private final SyntaxTree syntax;
    private final VariableTree variable;

    public Declarator(Part part, String name) {
        syntax = SyntaxTree.of(part);
        variable = syntax.roots().stream()
                .map(VariableTree.class::cast)
                .filter(each -> each.getName().contentEquals(name))
                .findFirst()
                .orElseThrow();
    }

    public boolean has(Modifier modifier) {
        return variable.getModifiers().getFlags().contains(modifier);
    }

    /** As it was written, with any brackets that stood after the name; empty for {@code var}. */
    public Optional<String> type() {
        return Optional.ofNullable(variable.getType())
                .map(this::textOfType)
                .filter(text -> !text.isEmpty() && !text.equals("var"));
    }

    /** Empty where there is none. */
    public String initializer() {
        return variable.getInitializer() == null ? "" : syntax.text(variable.getInitializer());
    }

    /** The braces and members of an initializer such as {@code new Object() { … }}, which passes no arguments. */
    public Optional<String> anonymousClassBody() {
        return variable.getInitializer() instanceof NewClassTree creation
                        && creation.getClassBody() != null
                        && creation.getArguments().isEmpty()
                        && creation.getEnclosingExpression() == null
                ? Optional.of(syntax.text(creation.getClassBody()))
                : Optional.empty();
    }

    /** Whether it is the first of its declaration, and so gets the comments above that. */
    public boolean isFirst() {
        return variable.equals(syntax.roots().get(0));
    }

    private String textOfType(Tree type) {
        return type instanceof ArrayTypeTree array ? textOfType(array.getType()) + "[]" : syntax.text(type);
    }
}
