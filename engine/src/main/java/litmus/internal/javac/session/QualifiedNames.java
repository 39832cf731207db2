package litmus.internal.javac.session;

import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import com.sun.tools.javac.tree.TreeInfo;
import com.sun.tools.javac.tree.TreeMaker;
import com.sun.tools.javac.tree.TreeTranslator;
import com.sun.tools.javac.util.Name;
import java.util.Set;

/** Lets code name a cell's type in full, as in {@code shop.Gear}, though the type is in a wrapper. */
final class QualifiedNames extends TreeTranslator {
    private final Set<String> fullNames;
    private final TreeMaker make;

    /** @param fullNames of the session's types that the unit imports or declares */
    QualifiedNames(Set<String> fullNames, TreeMaker make) {
        this.fullNames = fullNames;
        this.make = make;
    }

    @Override
    public void visitSelect(JCFieldAccess select) {
        Name name = TreeInfo.fullName(select);
        if (name != null && fullNames.contains(name.toString())) {
            result = make.at(select.pos).Ident(select.name);
        } else {
            super.visitSelect(select);
        }
    }
}
