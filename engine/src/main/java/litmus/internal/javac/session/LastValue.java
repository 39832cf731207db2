package litmus.internal.javac.session;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.util.List;

/**
 * Captures the value of a cell's last call. Whether the call is void is known only after attribution, so the session
 * writes {@code call(); CellValue.set(null);} in a method named {@link #METHOD}. If the call has a value, this listener
 * moves it into the place of the null.
 */
public final class LastValue implements TaskListener {
    public static final String METHOD = "value$";

    LastValue() {}

    @Override
    public void finished(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.ANALYZE
                || !(event.getCompilationUnit() instanceof JCCompilationUnit unit)) {
            return;
        }
        if (unit.defs.last() instanceof JCClassDecl wrapper
                && wrapper.defs.last() instanceof JCMethodDecl method
                && method.name.contentEquals(METHOD)
                && method.body.stats.head instanceof JCExpressionStatement call
                && method.body.stats.last() instanceof JCExpressionStatement setting
                && setting.expr instanceof JCMethodInvocation set
                && method.body.stats.size() == 2
                && call.expr.type != null
                && !call.expr.type.hasTag(TypeTag.VOID)) {
            set.args = List.of(call.expr);
            method.body.stats = method.body.stats.tail;
        }
    }
}
