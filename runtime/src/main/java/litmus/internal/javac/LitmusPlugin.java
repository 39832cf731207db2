package litmus.internal.javac;

import com.sun.source.util.JavacTask;
import com.sun.source.util.Plugin;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Log;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Makes checks show their values. */
public final class LitmusPlugin implements Plugin {
    /** What JShell calls the text that it parses only to learn what kind of snippet it is. */
    private static final String JSHELL_TRIAL = "$NeverUsedName$";

    @Override
    public String getName() {
        return "Litmus";
    }

    @Override
    public void init(JavacTask task, String... arguments) {
        Context context = ((BasicJavacTask) task).getContext();
        Map<JCTree, Probed> probes = new HashMap<>();
        Map<JCCompilationUnit, Syntax> expanded = new HashMap<>();
        task.addTaskListener(new TaskListener() {
            @Override
            public void finished(TaskEvent event) {
                if (!(event.getCompilationUnit() instanceof JCCompilationUnit unit)) {
                    return;
                }
                if (event.getKind() == TaskEvent.Kind.PARSE && !isJShellTrial(unit)) {
                    Syntax syntax = new Syntax(context, task, unit);
                    new Expander(syntax, probes).expand();
                    expanded.put(unit, syntax);
                } else if (event.getKind() == TaskEvent.Kind.ENTER && expanded.containsKey(unit)) {
                    expanded.get(unit).types.resolve();
                } else if (event.getKind() == TaskEvent.Kind.ANALYZE
                        && !probes.isEmpty()
                        && Log.instance(context).nerrors == 0) {
                    for (JCTree declaration : unit.defs) {
                        if (declaration instanceof JCClassDecl type
                                && Objects.equals(type.sym, event.getTypeElement())) {
                            OperandWrapper.wrapAll(type, new Syntax(context, task, unit), probes);
                        }
                    }
                }
            }
        });
    }

    public static boolean isJShellTrial(JCCompilationUnit unit) {
        return unit.sourcefile.getName().contains(JSHELL_TRIAL);
    }
}
