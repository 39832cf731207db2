package litmus.internal.javac.session;

import com.sun.tools.javac.comp.Modules;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.util.Context;
import com.sun.tools.javac.util.List;

/** Keeps the graph of modules from one task to the next. Cells declare no module, so javac would work out the same again. */
final class KeptModules extends Modules {
    private boolean hasTaskEnded;
    private boolean isKept;

    KeptModules(Context context) {
        super(context);
    }

    void endTask() {
        hasTaskEnded = true;
    }

    @Override
    public void initModules(List<JCCompilationUnit> units) {
        hasTaskEnded = false;
        if (isKept) {
            units.forEach(unit -> unit.modle = getDefaultModule());
        } else {
            super.initModules(units);
            isKept = getDefaultModule() != null && getDefaultModule().isUnnamed();
        }
    }

    /** A round of annotation processing makes javac forget its symbols, and so needs a new graph. */
    @Override
    public void newRound() {
        isKept &= hasTaskEnded;
        if (!isKept) {
            super.newRound();
        }
    }
}
