package litmus.internal.javac.session;

import com.sun.source.tree.Tree;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.tree.JCTree;

/** What javac's parser knows about a tree, and its public API does not tell. */
public final class TreeDetails {
    private TreeDetails() {}

    /** The offset at which javac would put an error's caret. For a declaration it is at the name, or a little before. */
    public static int caretPosition(Tree tree) {
        return ((JCTree) tree).pos;
    }

    public static boolean isEnumConstant(Tree tree) {
        return tree instanceof JCTree.JCVariableDecl variable && (variable.mods.flags & Flags.ENUM) != 0;
    }
}
