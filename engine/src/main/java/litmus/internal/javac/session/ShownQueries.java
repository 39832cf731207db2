package litmus.internal.javac.session;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCMethodInvocation;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeScanner;
import java.util.Set;
import java.util.regex.Pattern;
import litmus.display.Display;
import litmus.internal.display.LookAheadRows;
import litmus.internal.worker.CellValue;

/** Finds the queries whose results are shown and go nowhere else, and hands those to {@link LookAheadRows}. */
final class ShownQueries extends TreeScanner {
    private static final Pattern QUERY =
            Pattern.compile("java\\.sql\\.((Prepared)?Statement\\.executeQuery|DatabaseMetaData\\.get\\w+)");
    private static final Set<String> SHOWING = Set.of(
            CellValue.class.getName() + ".set",
            Display.class.getName() + ".display",
            Display.class.getName() + ".updateDisplay",
            Display.class.getName() + ".render");

    private final AttributedClass type;

    ShownQueries(AttributedClass type) {
        this.type = type;
    }

    @Override
    public void visitApply(JCMethodInvocation call) {
        super.visitApply(call);
        for (JCExpression argument : call.args) {
            if (isQuery(argument) && SHOWING.contains(nameOf(call))) {
                call.args = call.args.map(
                        each -> each.equals(argument) ? type.call(LookAheadRows.class, "of", any -> true, each) : each);
            }
        }
    }

    private static boolean isQuery(JCExpression argument) {
        return argument instanceof JCMethodInvocation call
                && call.type != null
                && call.type.tsym != null
                && call.type.tsym.getQualifiedName().contentEquals("java.sql.ResultSet")
                && QUERY.matcher(nameOf(call)).matches();
    }

    private static String nameOf(JCMethodInvocation call) {
        Symbol method = TreeInfo.symbol(call.meth).baseSymbol();
        return method.owner.getQualifiedName() + "." + method.name;
    }
}
