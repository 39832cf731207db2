package litmus.internal.replay;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import litmus.internal.compile.StateUse.Trait;
import org.jspecify.annotations.Nullable;

/**
 * Finds the earlier steps that may have left something for a test. Besides those that its variables rest on, these are the steps
 * that have used a library which it uses, or written a file that it may use.
 */
final class WidestSetUp {
    private final Set<StepNode> inputs = new HashSet<>();
    private final FileNames files = new FileNames();
    private boolean usesLibraries;

    /** The files of some steps. */
    private static final class FileNames {
        private final Set<String> names = new HashSet<>();
        private boolean isEmpty = true;
        private boolean hasUnnamed;

        void add(StepNode node) {
            if (node.touches.usesFiles()) {
                isEmpty = false;
                hasUnnamed |= namesNoFile(node);
                names.addAll(node.bareFileNames);
            }
        }

        boolean mayBeUsedBy(StepNode node) {
            return !isEmpty
                    && node.touches.usesFiles()
                    && (hasUnnamed || namesNoFile(node) || !Collections.disjoint(names, node.bareFileNames));
        }

        /** Such code may mean any file, unless it makes a temporary one for itself. */
        private static boolean namesNoFile(StepNode node) {
            return node.fileNames.isEmpty() && !node.touches.effects().contains(Trait.MAKES_TEMPORARY_FILES);
        }
    }

    private WidestSetUp() {}

    /** In their turns. */
    static List<StepNode> of(StepNode test) {
        return among(test, node -> node.previous, node -> true);
    }

    /** Looks only at the wanted steps along a chain that leads back from the test. */
    static List<StepNode> among(
            StepNode test, Function<StepNode, @Nullable StepNode> earlier, Predicate<StepNode> isWanted) {
        WidestSetUp search = new WidestSetUp();
        search.add(test);
        List<StepNode> found = new ArrayList<>();
        for (StepNode node = earlier.apply(test); node != null; node = earlier.apply(node)) {
            if (isWanted.test(node) && search.isNeeded(node)) {
                search.add(node);
                found.add(node);
            }
        }
        Collections.reverse(found);
        return found;
    }

    /** Accepts the steps that may use a file which this one uses. */
    static Predicate<StepNode> sharingFilesWith(StepNode node) {
        FileNames files = new FileNames();
        files.add(node);
        return files::mayBeUsedBy;
    }

    /** Plain code that writes any file counts, as a test that uses files is stale if such code ran on other values. */
    private boolean isNeeded(StepNode node) {
        boolean isPlainWriter = node.touches.writesFiles() && node.step instanceof PlainStep;
        return inputs.contains(node)
                || (isPlainWriter && !files.isEmpty)
                || (usesLibraries && node.touches.usesLibraryState())
                || (node.touches.writesFiles() && files.mayBeUsedBy(node));
    }

    private void add(StepNode node) {
        node.inputs.forEach(input -> inputs.add(input.from()));
        usesLibraries |= node.touches.usesLibraryState();
        files.add(node);
    }
}
