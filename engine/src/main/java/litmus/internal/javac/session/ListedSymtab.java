package litmus.internal.javac.session;

import com.sun.tools.javac.code.Symbol.ClassSymbol;
import com.sun.tools.javac.code.Symbol.ModuleSymbol;
import com.sun.tools.javac.code.Symbol.TypeSymbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps javac's classes in a list too. Each task ends with a search of them all for the session's, and javac's own table,
 * which has a map for each class, takes ten times as long to go through.
 */
final class ListedSymtab extends Symtab {
    /** Null while the superclass enters the first classes. */
    private final @Nullable Set<ClassSymbol> classes;

    ListedSymtab(Context context) {
        super(context);
        Set<ClassSymbol> first = new LinkedHashSet<>();
        super.getAllClasses().forEach(first::add);
        classes = first;
    }

    static void register(Context context) {
        context.put(symtabKey, (Context.Factory<Symtab>) ListedSymtab::new);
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
            classes.remove(getClass(module, flatName));
        }
        super.removeClass(module, flatName);
    }

    /** A copy, as callers remove classes while they go through it. */
    @Override
    public Iterable<ClassSymbol> getAllClasses() {
        return classes == null ? super.getAllClasses() : new ArrayList<>(classes);
    }

    private ClassSymbol listed(ClassSymbol type) {
        if (classes != null) {
            classes.add(type);
        }
        return type;
    }
}
