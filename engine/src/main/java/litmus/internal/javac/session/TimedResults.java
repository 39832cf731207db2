package litmus.internal.javac.session;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.TypeTag;
import com.sun.tools.javac.tree.JCTree.JCAssign;
import com.sun.tools.javac.tree.JCTree.JCAssignOp;
import com.sun.tools.javac.tree.JCTree.JCBlock;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCExpressionStatement;
import com.sun.tools.javac.tree.JCTree.JCForLoop;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.JCTree.JCNewClass;
import com.sun.tools.javac.tree.JCTree.JCStatement;
import com.sun.tools.javac.tree.JCTree.JCVariableDecl;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.ListBuffer;
import java.util.HashSet;
import java.util.Set;
import litmus.internal.timing.Blackhole;
import litmus.internal.timing.Timing;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@link Blackhole} the results that timed code would drop, so that the JIT cannot drop the work too: the values of
 * statements, of its outermost variables, and of others that nothing reads. Only attribution tells which calls have one.
 */
final class TimedResults extends TreeScanner {
    private final AttributedClass type;
    /** The variables whose values at the end of their blocks are consumed. */
    private final Set<Symbol> consumed = new HashSet<>();

    private final Set<Symbol> read = new HashSet<>();
    private @Nullable JCBlock timed;

    TimedResults(AttributedClass type) {
        this.type = type;
    }

    @Override
    public void visitForLoop(JCForLoop loop) {
        if (timed == null
                && loop.init.head instanceof JCVariableDecl counter
                && counter.name.contentEquals(Timing.COUNTER)
                && loop.body instanceof JCBlock body) {
            timed = body;
            noteReads(body);
            scan(body);
            timed = null;
        } else {
            super.visitForLoop(loop);
        }
    }

    @Override
    public void visitBlock(JCBlock block) {
        if (timed == null) {
            super.visitBlock(block);
            return;
        }
        ListBuffer<JCStatement> last = new ListBuffer<>();
        for (JCStatement statement : block.stats) {
            if (statement instanceof JCVariableDecl variable
                    && variable.init != null
                    && (block.equals(timed) || !read.contains(variable.sym))) {
                consumed.add(variable.sym);
                last.add(type.makerAt(variable)
                        .Exec(consume(type.makerAt(variable).Ident(variable))));
            }
        }
        super.visitBlock(block);
        block.stats = block.stats.appendList(last);
    }

    @Override
    public void visitExec(JCExpressionStatement statement) {
        super.visitExec(statement);
        JCExpression value = statement.expr;
        boolean isCall = value instanceof JCMethodInvocation || value instanceof JCNewClass;
        if (timed != null && (isCall ? !value.type.hasTag(TypeTag.VOID) : setsUnreadLocal(value))) {
            statement.expr = consume(value);
        }
    }

    private boolean setsUnreadLocal(JCExpression value) {
        JCExpression target = value instanceof JCAssign plain
                ? plain.lhs
                : value instanceof JCAssignOp compound ? compound.lhs : null;
        return target instanceof JCIdent name
                && name.sym.owner instanceof Symbol.MethodSymbol
                && !consumed.contains(name.sym)
                && !read.contains(name.sym);
    }

    private void noteReads(JCBlock body) {
        new TreeScanner() {
            @Override
            public void visitIdent(JCIdent name) {
                read.add(name.sym);
            }

            @Override
            public void visitAssign(JCAssign assignment) {
                scan(assignment.lhs instanceof JCIdent ? null : assignment.lhs);
                scan(assignment.rhs);
            }

            @Override
            public void visitAssignop(JCAssignOp assignment) {
                scan(assignment.lhs instanceof JCIdent ? null : assignment.lhs);
                scan(assignment.rhs);
            }
        }.scan(body);
    }

    private JCExpression consume(JCExpression value) {
        TypeTag parameter = switch (value.type.getTag()) {
            case BYTE, SHORT, CHAR, INT, LONG -> TypeTag.LONG;
            case FLOAT, DOUBLE -> TypeTag.DOUBLE;
            case BOOLEAN -> TypeTag.BOOLEAN;
            default -> TypeTag.CLASS;
        };
        return type.call(Blackhole.class, "consume", each -> each.hasTag(parameter), value);
    }
}
