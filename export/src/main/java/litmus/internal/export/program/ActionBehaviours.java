package litmus.internal.export.program;

import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.type.TypeKind;
import litmus.internal.export.history.NameTarget;
import litmus.internal.export.history.NotebookHistory;
import litmus.internal.export.history.SharedState.Behaviour;
import litmus.internal.export.program.ClassDraft.Member;
import litmus.internal.export.program.ClassDraft.MemberKind;
import litmus.internal.export.text.JavaCode;
import litmus.internal.export.text.NamespacedName;
import litmus.internal.journal.Action;
import litmus.internal.source.Part;
import litmus.internal.source.SyntaxTree;

/** Takes a closer look at actions, by compiling each as a method beside the notebook's definitions. */
final class ActionBehaviours {
    private static final String PREFIX = "action$";

    private ActionBehaviours() {}

    /**
     * Nothing is known of any other action, or of any at all if that does not compile.
     *
     * @param others more classes whose methods are to be looked into
     */
    static Function<Action, Behaviour> of(
            List<Action> actions,
            NotebookHistory history,
            String packageName,
            List<SourceFile> others,
            ExportCompiler javac) {
        IdentityHashMap<Action, Behaviour> found = new IdentityHashMap<>();
        if (!actions.isEmpty()) {
            AttributedSources sources =
                    javac.attribute(Stream.concat(files(actions, history, packageName).stream(), others.stream())
                            .toList());
            ReadOnlyCode readOnly = new ReadOnlyCode(sources);
            for (TreePath path : sources.errors().isEmpty() ? sources.all(MethodTree.class) : List.<TreePath>of()) {
                String name = ((MethodTree) path.getLeaf()).getName().toString();
                if (name.startsWith(PREFIX)) {
                    Action action = actions.get(Integer.parseInt(name.substring(PREFIX.length())));
                    found.put(action, new Behaviour(readOnly.accepts(path), hasValue(action, path, sources.trees())));
                }
            }
        }
        return action -> found.getOrDefault(action, Behaviour.UNKNOWN);
    }

    private static List<SourceFile> files(List<Action> actions, NotebookHistory history, String packageName) {
        GeneratedNames names = new GeneratedNames(history, "actions", packageName, List.of());
        FieldInitializers fields = new FieldInitializers(history, CodeStyle.PLAIN);
        ClassLayout layout = new ClassLayout(
                history,
                names,
                fields,
                new ProseComments(List.of(), Map.of()),
                version -> Optional.of(MemberPlace.MAIN));
        layout.tests.header = "class " + names.testClass;
        StepWriter steps = new StepWriter(history, fields, names);
        for (int index = 0; index < actions.size(); index++) {
            Action action = actions.get(index);
            TestMethodCode code;
            Map<NamespacedName, NameTarget> meanings;
            if (action instanceof Action.Test test) {
                code = new TestBodyWriter(history.timeline(), action.moment(), CodeStyle.PLAIN, names)
                        .write(test.test().block().orElseThrow(), "test$" + index);
                meanings = history.meanings(code.names(), action.uses(), action.moment());
            } else {
                StepWriter.Line line = steps.write(action, layout.variables());
                code = TestMethodCode.of(line.code());
                meanings = line.meanings();
            }
            String method = JavaCode.block(
                    "static void " + PREFIX + index + "()" + names.throwsClause(CodeStyle.PLAIN), code.statements());
            layout.place(meanings, action.moment())
                    .add(new Member(MemberKind.ACTION, index, method + "\n" + code.support(), action.location()));
        }
        return layout.files();
    }

    private static boolean hasValue(Action action, TreePath method, Trees trees) {
        if (!(action instanceof Action.Plain plain) || plain.part().kind() != Part.Kind.EXPRESSION) {
            return false;
        } else if (!(SyntaxTree.of(plain.part()).roots().get(0) instanceof ExpressionStatementTree)) {
            return true;
        }
        TreePath statement =
                AttributedSources.within(method, ExpressionStatementTree.class).get(0);
        Tree call = ((ExpressionStatementTree) statement.getLeaf()).getExpression();
        return trees.getTypeMirror(new TreePath(statement, call)).getKind() != TypeKind.VOID;
    }
}
