package litmus.internal.javac;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The references to runtime classes, such as {@code LitmusProbe}, in a unit's generated code. Each class is resolved
 * once, because a lookup for every check would take a third of javac's analysis time.
 */
final class RuntimeTypeNames {
    private final UnitTrees trees;
    private final Map<Class<?>, List<JCIdent>> references = new LinkedHashMap<>();

    RuntimeTypeNames(UnitTrees trees) {
        this.trees = trees;
    }

    JCIdent reference(Class<?> type) {
        JCIdent name = trees.make.Ident(nameOf(type));
        references.computeIfAbsent(type, key -> new ArrayList<>()).add(name);
        return name;
    }

    /** Imports the classes. Call it after the unit is expanded. */
    void addImports() {
        for (Class<?> type : references.keySet()) {
            if (type != Throwable.class) {
                trees.addImport(type.getName(), false);
            }
        }
    }

    /** Gives each reference its symbol, so that javac does not look it up. Call it after javac has entered the unit. */
    void resolve() {
        references.forEach((type, names) -> {
            Symbol symbol = type == Throwable.class
                    ? Symtab.instance(trees.context).throwableType.tsym
                    : trees.unit.namedImportScope.findFirst(nameOf(type));
            names.forEach(name -> name.sym = symbol);
        });
    }

    private Name nameOf(Class<?> type) {
        return trees.names.fromString(type.getSimpleName());
    }
}
