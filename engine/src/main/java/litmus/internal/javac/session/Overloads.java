package litmus.internal.javac.session;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.code.Kinds;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCMethodDecl;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.element.Element;

/**
 * Makes top-level overloads resolve as if they stood in one class. JShell gets two things wrong: inside its wrapper a
 * method hides the overloads in other wrappers, and a wrapper that overloads share goes on offering one that has since
 * been replaced.
 */
public final class Overloads implements TaskListener {
    /** What the session knows of its methods. */
    public interface Index {
        /** Equal for two methods of which one would replace the other. */
        String idOf(Element method);

        /** Whether this method of a wrapper's class file has not been replaced or dropped. */
        boolean isCurrent(Element method);
    }

    private final Index index;
    private final Set<String> compiledNow = new HashSet<>();
    private final Set<Symbol> wrappersCompiledNow = new HashSet<>();
    private final Map<JCClassDecl, List<Symbol>> addedOverloads = new HashMap<>();

    Overloads(Index index) {
        this.index = index;
    }

    @Override
    public void started(TaskEvent event) {
        if (event.getKind() != TaskEvent.Kind.ANALYZE
                || !(event.getCompilationUnit() instanceof JCCompilationUnit unit)
                || !(unit.defs.last() instanceof JCClassDecl wrapper)) {
            return;
        }
        List<Symbol> imported = new ArrayList<>();
        unit.namedImportScope
                .getSymbols(symbol -> symbol.kind == Kinds.Kind.MTH)
                .forEach(imported::add);
        for (Symbol method : new LinkedHashSet<>(imported)) {
            if (!method.owner.name.toString().startsWith("$JShell$") || wrappersCompiledNow.contains(method.owner)) {
                continue;
            }
            if (compiledNow.contains(index.idOf(method)) || !index.isCurrent(method)) {
                // The unit's imports can no longer be changed, but javac ignores a symbol that is no longer a method.
                method.kind = Kinds.Kind.NIL;
            } else if (wrapper.sym.members().findFirst(method.name) instanceof Symbol.MethodSymbol) {
                addedOverloads
                        .computeIfAbsent(wrapper, key -> new ArrayList<>())
                        .add(method);
                wrapper.sym.members().enter(method);
            }
        }
    }

    @Override
    public void finished(TaskEvent event) {
        if (!(event.getCompilationUnit() instanceof JCCompilationUnit unit)
                || !(unit.defs.last() instanceof JCClassDecl wrapper)) {
            return;
        }
        if (event.getKind() == TaskEvent.Kind.ENTER) {
            wrappersCompiledNow.add(wrapper.sym);
            for (JCTree member : wrapper.defs) {
                if (member instanceof JCMethodDecl method
                        && method.sym != null
                        && method.name.toString().indexOf('$') < 0) {
                    compiledNow.add(index.idOf(method.sym));
                }
            }
        } else if (event.getKind() == TaskEvent.Kind.ANALYZE) {
            Objects.requireNonNullElse(addedOverloads.remove(wrapper), List.<Symbol>of())
                    .forEach(wrapper.sym.members()::remove);
        }
    }
}
