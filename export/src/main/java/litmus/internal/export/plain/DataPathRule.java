package litmus.internal.export.plain;

import static java.util.Objects.requireNonNull;

import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import javax.lang.model.element.ExecutableElement;
import litmus.internal.compile.JdkMembers;
import litmus.internal.compile.StateUse;
import litmus.internal.export.text.JavaCode;

/**
 * Makes the names of data files right for the build, which runs tests in the project's folder and not in the notebook's.
 *
 * @param moved the new text for each string that names such a file
 * @param usesFiles whether the notebook's code reads files at all
 * @param rewritten takes each string that was changed
 */
record DataPathRule(FileRewriter source, Map<String, String> moved, boolean usesFiles, Consumer<String> rewritten)
        implements FileRewriter.Rule {

    @Override
    public Optional<String> rewrite(TreePath path) {
        if (!(path.getLeaf() instanceof LiteralTree literal
                && literal.getValue() instanceof String text
                && moved.containsKey(text)
                && namesAFile(path, text))) {
            return Optional.empty();
        }
        rewritten.accept(text);
        return Optional.of(JavaCode.quote(requireNonNull(moved.get(text))));
    }

    private boolean namesAFile(TreePath value, String text) {
        TreePath user = value.getParentPath();
        if (user.getLeaf() instanceof BinaryTree sum) {
            return sum.getLeftOperand().equals(value.getLeaf()) && text.endsWith("/") && namesAFile(user, text);
        }
        List<? extends Tree> arguments = user.getLeaf() instanceof MethodInvocationTree call
                ? call.getArguments()
                : user.getLeaf() instanceof NewClassTree creation ? creation.getArguments() : List.of();
        String called = !arguments.isEmpty() && source.trees.getElement(user) instanceof ExecutableElement method
                ? JdkMembers.nameOf(method)
                : "";
        if (called.matches(
                "java\\.(nio\\.file\\.Paths?\\.(of|get)|io\\.(File|FileReader|FileInputStream|RandomAccessFile)\\.<init>)")) {
            return arguments.get(0).equals(value.getLeaf());
        }
        // Elsewhere, it must look like a file's name and go to a variable or to the user's own code.
        return usesFiles
                && StateUse.FILE_NAME.matcher(text).matches()
                && (user.getLeaf() instanceof VariableTree
                        || (!called.isEmpty() && !called.matches("(java|litmus|org\\.(junit|assertj))\\..*")));
    }
}
