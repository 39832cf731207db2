package litmus.internal.javac.session;

import com.sun.source.tree.ClassTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;

/** Lets a session see and edit the units of every compilation, both its own and JShell's. */
public interface UnitObserver {
    /** Called once the unit is parsed, before its checks are expanded. */
    void parsed(ParsedUnit unit);

    /** Called for each top-level {@link ClassTree} once it is attributed, perhaps with errors. */
    void analysed(TreePath type, Trees trees);
}
