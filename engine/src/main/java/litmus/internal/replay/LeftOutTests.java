package litmus.internal.replay;

import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The tests that a filter has left out of a run, and that a selected test may need all the same. */
final class LeftOutTests {
    private final Set<NotebookStep> planned;

    /** {@code planned} holds the steps that have a turn in the plan that is being made. */
    LeftOutTests(Set<NotebookStep> planned) {
        this.planned = planned;
    }

    /** Those that have yet to run for this test, in their turns, as far as no step that has run stands between. */
    List<StepNode> lackingFor(StepNode test) {
        return WidestSetUp.among(test, node -> node.earlierLeftOut, this::isLacking);
    }

    /** Whether plain code between the two has used a file of the left-out test, so that it is too late for that to run. */
    static boolean isOvertaken(StepNode leftOut, StepNode test) {
        Predicate<StepNode> sharesFiles = WidestSetUp.sharingFilesWith(leftOut);
        return Stream.iterate(test, node -> !node.equals(leftOut), node -> node.previous)
                .anyMatch(node -> node.step instanceof PlainStep
                        && (node.touches.writesFiles() || leftOut.touches.writesFiles())
                        && sharesFiles.test(node));
    }

    /** One that has not run, and that may write a file for the test or its set-up. No copy can make up for that. */
    Optional<StepNode> lackingWriterFor(StepNode test) {
        Predicate<StepNode> isLackingWriter = node -> node.touches.writesFiles() && isLacking(node);
        if (Stream.iterate(test.earlierLeftOut, Objects::nonNull, node -> node.earlierLeftOut)
                .noneMatch(isLackingWriter)) {
            return Optional.empty();
        }
        List<StepNode> setUp = WidestSetUp.of(test);
        return setUp.stream()
                .filter(isLackingWriter)
                .filter(writer -> Stream.concat(setUp.stream(), Stream.of(test))
                        .filter(user -> user.index > writer.index)
                        .anyMatch(WidestSetUp.sharingFilesWith(writer)))
                .findFirst();
    }

    /** The first in the test's set-up, whether or not it has run since. */
    static Optional<StepNode> firstFor(StepNode test) {
        return test.earlierLeftOut == null
                ? Optional.empty()
                : WidestSetUp.of(test).stream().filter(StepNode::isLeftOut).findFirst();
    }

    private boolean isLacking(StepNode node) {
        return node.isLeftOut() && !((TestStep) node.step).hasRun && !planned.contains(node.step);
    }
}
