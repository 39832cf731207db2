package litmus.internal.export.program;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.Tree;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import litmus.internal.export.history.ExportedMagics;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.export.text.SimpleNames;
import litmus.internal.export.text.TestSyntax;
import litmus.internal.journal.Action;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;
import litmus.internal.source.Tokens;

/** Writes the statements that stand for what ran between the tests. */
final class StepWriter {

    private final NotebookHistory history;
    private final FieldInitializers fields;
    private final GeneratedNames names;
    private final Map<String, byte[]> resources = new HashMap<>();
    private final Map<Long, String> specNames = new HashMap<>();
    private final JavaNames resourceNames = new JavaNames(Set.of());

    /** One statement, and what its names mean. */
    record Line(Action action, String code, Map<NamespacedName, NameTarget> meanings) {}

    StepWriter(NotebookHistory history, FieldInitializers fields, GeneratedNames names) {
        this.history = history;
        this.fields = fields;
        this.names = names;
    }

    /** The specs, by their paths among the test resources. */
    Map<String, byte[]> resources() {
        return resources;
    }

    /** False for a test, and for what a field's declaration does. */
    boolean isStep(Action action) {
        return action instanceof Action.Plain plain
                ? !plain.isInitializer() || !fields.needsNoStep(plain)
                : !(action instanceof Action.Test);
    }

    Line write(Action action, VariableCode variables) {
        Set<String> uses = new HashSet<>(action.uses());
        String code;
        if (action instanceof Action.Plain plain && plain.isInitializer()) {
            String id = plain.variableId();
            uses.add(id);
            history.timeline().at(id, plain.moment()).ifPresent(variable -> uses.addAll(variable.uses()));
            code = variables.assignment(plain);
        } else if (action instanceof Action.Plain plain) {
            code = JavaCode.commentsAbove(plain.part()) + statement(plain.part()) + JavaCode.commentAfter(plain.part());
        } else {
            code = history.magics()
                    .specOf(action)
                    .map(spec -> "NotebookCells." + (spec.keepsFolder() ? "continueWithSpec(" : "startSpec(")
                            + resource(spec) + ");")
                    .or(() -> history.magics().statementOf(action))
                    .orElseThrow();
        }
        return new Line(action, code, history.meanings(SimpleNames.ofStatements(code), uses, action.moment()));
    }

    /** Adds a spec to the resources, and returns its path as a string literal. */
    String resource(ExportedMagics.SpecResource spec) {
        return specNames.computeIfAbsent(spec.moment(), moment -> {
            String label = resourceNames.take(history.timeline().cellAt(moment).label(), "_");
            String path = names.packageName.replace('.', '/') + "/" + label + ".tspec";
            resources.put(path, spec.text());
            return Tokens.quote(path);
        });
    }

    /** An expression that cannot stand as a statement is printed, as the session showed it. */
    private String statement(Part part) {
        if (part.kind() != Part.Kind.EXPRESSION) {
            String text = JavaCode.of(part, part.tokens());
            return TestSyntax.withPlainBlocks(text.endsWith(";") || text.endsWith("}") ? text : text + ";");
        }
        String text = JavaCode.of(part, part.bareTokens());
        Tree expression = SyntaxTree.of(part).roots().get(0);
        boolean isStatement = expression instanceof ExpressionStatementTree || JavaCode.isStatement(expression);
        return TestSyntax.withPlainBlocks(
                isStatement ? text + ";" : names.ofJavaLang("System") + ".out.println(" + text + ");");
    }
}
