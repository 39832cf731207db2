package litmus.internal.javac.session;

import static litmus.internal.value.Names.SESSION_PACKAGE;

import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.ModuleSymbol;
import com.sun.tools.javac.code.Symbol.TypeSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Name;
import com.sun.tools.javac.util.Names;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps javac's classes in a list too, and the session's in another. Each task ends with a search of them all for the
 * session's, and javac's own table, which has a map for each class, is slow to go through.
 */
final class ListedSymtab extends Symtab {
    /** Null while the superclass enters the first classes. */
    private final @Nullable Set<ClassSymbol> classes;

    private final Set<ClassSymbol> sessionClasses = new LinkedHashSet<>();
    private final Name sessionPrefix;
    /** Null until a task has nothing left to do but this, and to forget the session's classes. */
    private @Nullable Runnable lastWork;

    ListedSymtab(Context context) {
        super(context);
        sessionPrefix = Names.instance(context).fromString(SESSION_PACKAGE + ".");
        Set<ClassSymbol> first = new LinkedHashSet<>();
        super.getAllClasses().forEach(first::add);
        classes = first;
    }

    static ListedSymtab of(Context context) {
        return (ListedSymtab) Symtab.instance(context);
    }

    static void register(Context context) {
        context.put(symtabKey, (Context.Factory<Symtab>) ListedSymtab::new);
    }

    void beginTask() {
        lastWork = null;
    }

    /**
     * Says that the next search is the one that ends the task, and has this work done just before it. JShell gives no other
     * sign between its use of the trees and its forgetting of the classes that they refer to.
     */
    void endTaskWith(Runnable work) {
        lastWork = work;
    }

    void endTask() {
        lastWork = () -> {};
    }

    @Override
    public ClassSymbol enterClass(ModuleSymbol module, Name name, TypeSymbol owner) {
        return listed(super.enterClass(module, name, owner));
    }

    @Override
    public ClassSymbol enterClass(ModuleSymbol module, Name flatName) {
        return listed(super.enterClass(module, flatName));
    }

    @Override
    public void removeClass(ModuleSymbol module, Name flatName) {
        if (classes != null && module != null) {
            ClassSymbol type = getClass(module, flatName);
            classes.remove(type);
            sessionClasses.remove(type);
        }
        super.removeClass(module, flatName);
    }

    /** A copy, as callers remove classes while they go through it. */
    @Override
    public Iterable<ClassSymbol> getAllClasses() {
        Runnable work = lastWork;
        if (work == null) {
            return classes == null ? super.getAllClasses() : new ArrayList<>(classes);
        }
        endTask();
        work.run();
        return new ArrayList<>(sessionClasses);
    }

    private ClassSymbol listed(ClassSymbol type) {
        if (classes != null && classes.add(type) && type.flatname.startsWith(sessionPrefix)) {
            sessionClasses.add(type);
        }
        return type;
    }
}
