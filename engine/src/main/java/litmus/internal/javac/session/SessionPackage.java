package litmus.internal.javac.session;

import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Scope;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.TreeScanner;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import javax.tools.JavaFileObject;

/**
 * Fills the session's package with only the classes that a compilation can reach. Left alone, javac would list every
 * class that the session ever had, and each cell would be slower than the last.
 */
public final class SessionPackage implements TaskListener {
    /** The classes that JShell has compiled. */
    public interface Classes {
        /** The classes of these wrappers and of all that they lead to. Names are without the package. */
        Map<String, JavaFileObject> reachableFrom(Set<String> wrappers);
    }

    private final Classes classes;
    private final Symtab symbols;
    private final Names names;
    private final Set<String> mentioned = new HashSet<>();

    SessionPackage(Classes classes, Context context) {
        this.classes = classes;
        this.symbols = Symtab.instance(context);
        this.names = Names.instance(context);
    }

    /** javac sends this event for every unit before it enters any, so all are scanned before the package is filled. */
    @Override
    public void started(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.ENTER && event.getCompilationUnit() instanceof JCCompilationUnit unit) {
            noteWrappersIn(unit);
            Symbol.PackageSymbol session =
                    symbols.enterPackage(unit.modle, names.fromString(litmus.internal.value.Names.SESSION_PACKAGE));
            session.completer = symbol -> fill(session);
        }
    }

    private void noteWrappersIn(JCCompilationUnit unit) {
        Name prefix = names.fromString("$JShell$");
        new TreeScanner() {
            @Override
            public void visitSelect(JCFieldAccess select) {
                if (select.name.startsWith(prefix)) {
                    mentioned.add(select.name.toString());
                }
                super.visitSelect(select);
            }
        }.scan(unit.defs);
    }

    private void fill(Symbol.PackageSymbol session) {
        session.members_field = Scope.WriteableScope.create(session);
        session.flags_field |= Flags.EXISTS;
        classes.reachableFrom(mentioned).forEach((name, file) -> {
            Symbol.ClassSymbol type = symbols.enterClass(session.modle, names.fromString(name), session);
            type.classfile = file;
            type.flags_field |= Flags.CLASS_SEEN;
            session.members_field.enter(type);
        });
    }
}
