package litmus.internal.javac;

import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Symtab;
import com.sun.tools.javac.tree.JCTree.JCIdent;
import com.sun.tools.javac.util.Name;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The classes that a unit's expansions name. Looking them up for every check would take a third of javac's analysis. */
final class OwnTypes {
    private final Syntax syntax;
    private final Map<Class<?>, List<JCIdent>> mentions = new LinkedHashMap<>();

    OwnTypes(Syntax syntax) {
        this.syntax = syntax;
    }

    JCIdent mention(Class<?> type) {
        JCIdent name = syntax.make.Ident(nameOf(type));
        mentions.computeIfAbsent(type, key -> new ArrayList<>()).add(name);
        return name;
    }

    /** Once the unit is expanded. */
    void addImports() {
        for (Class<?> type : mentions.keySet()) {
            if (type != Throwable.class) {
                syntax.addImport(type.getName(), false);
            }
        }
    }

    /** Once javac has entered the unit. It takes a name that has a symbol as settled. */
    void resolve() {
        mentions.forEach((type, names) -> {
            Symbol symbol = type == Throwable.class
                    ? Symtab.instance(syntax.context).throwableType.tsym
                    : syntax.unit.namedImportScope.findFirst(nameOf(type));
            names.forEach(name -> name.sym = symbol);
        });
    }

    private Name nameOf(Class<?> type) {
        return syntax.names.fromString(type.getSimpleName());
    }
}
