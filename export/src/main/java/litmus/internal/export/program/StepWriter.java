package litmus.internal.export.program;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.compile.Symbols;
import litmus.internal.export.history.Action;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NamespacedName;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.JavaNames;
import litmus.internal.source.Expressions;
import litmus.internal.source.Part;
import litmus.internal.source.Token;
import litmus.internal.source.Tokens;

/** The statements that stand for what ran between the tests. */
final class StepWriter {
    private static final String CHANGES_A_VARIABLE =
            "(?s)(\\+\\+|--)[\\w$.\\[\\]]+|[\\w$.]+(\\[.*])? ?(\\+\\+|--|([-+*/%&|^]|<<|>>>?)?=[^=].*)";

    private final NotebookHistory history;
    private final FieldInitializers fields;
    private final NotebookNames names;
    private final Map<String, byte[]> resources = new HashMap<>();
    private final Map<Long, String> specNames = new HashMap<>();
    private final JavaNames resourceNames = new JavaNames(Set.of());

    /** One statement, and what its names mean. */
    record Line(Action action, String code, Map<NamespacedName, NameTarget> meanings) {}

    StepWriter(NotebookHistory history, FieldInitializers fields, NotebookNames names) {
        this.history = history;
        this.fields = fields;
        this.names = names;
    }

    /** The specs, by their paths among the test resources. */
    Map<String, byte[]> resources() {
        return resources;
    }

    /** False for a test, for a value that was only shown, and for what a field's declaration does. */
    boolean isStep(Action action) {
        if (!(action instanceof Action.Plain plain)) {
            return !(action instanceof Action.Test);
        } else if (!plain.variable().isEmpty()) {
            return !fields.needsNoStep(plain);
        }
        return plain.part().kind() != Part.Kind.EXPRESSION
                || plain.part().bareTokens().size() > 1;
    }

    Line write(Action action, VariableCode variables) {
        Set<String> uses = new HashSet<>(action.uses());
        String code;
        if (action instanceof Action.Plain plain && !plain.variable().isEmpty()) {
            String id = Symbols.variable(plain.variable());
            uses.add(id);
            history.timeline().at(id, plain.moment()).ifPresent(variable -> uses.addAll(variable.uses()));
            code = variables.assignment(plain);
        } else if (action instanceof Action.Plain plain) {
            code = JavaCode.commentsAbove(plain.part()) + statement(plain.part()) + JavaCode.commentAfter(plain.part());
        } else if (action instanceof Action.SpecStart spec) {
            code = "NotebookCells." + (spec.keeps() ? "continueWithSpec(" : "startSpec(") + resource(spec) + ");";
        } else {
            code = ((Action.Magic) action).statement();
        }
        return new Line(action, code, history.meanings(code, uses, action.moment()));
    }

    /** As a string literal. */
    String resource(Action.SpecStart spec) {
        return specNames.computeIfAbsent(spec.moment(), moment -> {
            String label = resourceNames.take(history.timeline().cellAt(moment).label(), "_");
            String path = names.packageName.replace('.', '/') + "/" + label + ".tspec";
            resources.put(path, spec.text());
            return Tokens.quote(path);
        });
    }

    private static String statement(Part part) {
        List<Token> tokens = part.bareTokens();
        if (part.kind() != Part.Kind.EXPRESSION) {
            String text = JavaCode.of(part, part.tokens());
            return JavaCode.withPlainBlocks(part.last().is(";") || part.last().is("}") ? text : text + ";");
        }
        String text = JavaCode.of(part, tokens);
        boolean isStatement = Expressions.isCall(tokens) || Tokens.text(tokens).matches(CHANGES_A_VARIABLE);
        return JavaCode.withPlainBlocks(isStatement ? text + ";" : "System.out.println(" + text + ");");
    }
}
