package litmus.internal.export.program;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Source files as javac has understood them.
 *
 * @param units one for each file, in order
 */
public record AttributedSources(
        JavacTask task, List<CompilationUnitTree> units, List<ExportCompiler.CompilerError> errors) {
    public Trees trees() {
        return Trees.instance(task);
    }

    /** Every tree of this type in every file, each before those inside it. */
    public List<TreePath> all(Class<? extends Tree> type) {
        return units.stream()
                .flatMap(unit -> within(new TreePath(unit), type).stream())
                .toList();
    }

    public static List<TreePath> within(TreePath root, Class<? extends Tree> type) {
        List<TreePath> found = new ArrayList<>();
        walk(root, path -> {
            if (type.isInstance(path.getLeaf())) {
                found.add(path);
            }
            return true;
        });
        return found;
    }

    /** Visits the tree and, where the visitor answers true, those inside it. */
    public static void walk(TreePath root, Predicate<TreePath> visitor) {
        if (visitor.test(root)) {
            root.getLeaf()
                    .accept(
                            new TreeScanner<@Nullable Void, @Nullable Void>() {
                                @Override
                                public @Nullable Void scan(@Nullable Tree child, @Nullable Void unused) {
                                    if (child != null) {
                                        walk(new TreePath(root, child), visitor);
                                    }
                                    return null;
                                }
                            },
                            null);
        }
    }
}
