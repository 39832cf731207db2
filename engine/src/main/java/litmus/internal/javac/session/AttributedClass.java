package litmus.internal.javac.session;

import static java.util.Objects.requireNonNull;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.tools.javac.api.BasicJavacTask;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCExpression;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;
import com.sun.tools.javac.util.Log;
import com.sun.tools.javac.util.Names;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;

/** A top-level class that javac has analysed without an error, and into which calls of the runtime can still be put. */
record AttributedClass(JavacTask task, JCCompilationUnit unit, JCClassDecl tree) {
    /** Empty for any other event. */
    static Optional<AttributedClass> of(TaskEvent event, JavacTask task) {
        if (event.getKind() == TaskEvent.Kind.ANALYZE
                && event.getCompilationUnit() instanceof JCCompilationUnit unit
                && Log.instance(contextOf(task)).nerrors == 0) {
            for (JCTree declaration : unit.defs) {
                if (declaration instanceof JCClassDecl type && Objects.equals(type.sym, event.getTypeElement())) {
                    return Optional.of(new AttributedClass(task, unit, type));
                }
            }
        }
        return Optional.empty();
    }

    TreeMaker makerAt(JCTree place) {
        return TreeMaker.instance(contextOf(task)).forToplevel(unit).at(place.pos);
    }

    /** A call of the static method of this name whose one parameter has such a type. */
    JCExpression call(Class<?> owner, String name, Predicate<Type> isParameter, JCExpression argument) {
        Symbol type = (Symbol) requireNonNull(task.getElements().getTypeElement(unit.modle, owner.getName()));
        Symbol method = type.members()
                .findFirst(
                        Names.instance(contextOf(task)).fromString(name),
                        each -> isParameter.test(each.type.getParameterTypes().head));
        TreeMaker make = makerAt(argument);
        JCFieldAccess callee = make.Select(make.Ident(type), method.name);
        callee.sym = method;
        callee.type = method.type;
        return make.App(callee, List.of(argument));
    }

    private static Context contextOf(JavacTask task) {
        return ((BasicJavacTask) task).getContext();
    }
}
