package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Follows what tests do to files, which no fresh copy includes. */
public final class FilesOfTests {
    private final StepIndex steps;
    private final Outline outline;
    private final FreshRuns freshRuns;
    private final TestSteps testSteps;
    private final LiveState session;

    FilesOfTests(StepIndex steps, Outline outline, FreshRuns freshRuns, TestSteps testSteps, LiveState session) {
        this.steps = steps;
        this.outline = outline;
        this.freshRuns = freshRuns;
        this.testSteps = testSteps;
        this.session = session;
    }

    /** The other tests that must run again before these, as they made files for these that have changed since. */
    public List<TestStep> makersFor(List<TestStep> tests) {
        Set<TestStep> known = new HashSet<>(tests);
        List<TestStep> makers = new ArrayList<>();
        for (Deque<StepNode> open = new ArrayDeque<>(fileUsersIn(tests)); !open.isEmpty(); ) {
            steps.files.testsToRunFor(open.pop()).forEach(position -> {
                if (steps.all.get(position) instanceof TestStep maker && !maker.runsOnlyOnRequest && known.add(maker)) {
                    makers.add(maker);
                    open.addAll(fileUsersIn(List.of(maker)));
                }
            });
        }
        return makers;
    }

    /** A stale test whose work this one may find in a file. Until that has run again, the file may not be as a fresh run leaves it. */
    Optional<TestStep> staleMakerFor(StepNode test) {
        return testsBehindFilesOf(test).filter(maker -> maker.isStale).findFirst();
    }

    private Stream<TestStep> testsBehindFilesOf(StepNode node) {
        return Stream.concat(
                        node.fileWriters.stream().map(writer -> writer.step),
                        steps.files.lastChangersAbove(node).map(steps.all::get))
                .filter(TestStep.class::isInstance)
                .map(TestStep.class::cast);
    }

    /** Among the tests, and the set-up that is replayed for them. */
    private List<StepNode> fileUsersIn(List<TestStep> tests) {
        List<StepNode> nodes = tests.stream()
                .filter(testSteps::isStateful)
                .flatMap(test -> freshRuns.place(test, false).stream())
                .map(FreshRuns.Placed::node)
                .toList();
        List<StepNode> replaying = nodes.stream()
                .filter(node -> node.ancestry.setUpReadsFiles())
                .filter(node -> ((TestStep) node.step).hasRun || !session.isReadyFor(node))
                .toList();
        return Stream.concat(
                        nodes.stream(),
                        StepNode.withAncestors(replaying, input -> true).stream()
                                .filter(node -> !node.touches.writesFiles()))
                .filter(node -> node.touches.usesFiles())
                .toList();
    }

    /**
     * Takes note of the files that a plan has used.
     *
     * @param usedFiles those of each test that has run, as far as the worker saw them
     * @return the tests that must be planned again, as they turn out to have read a file that a fresh run would not find so
     */
    public List<TestStep> ran(ReplayPlan plan, Map<TestStep, Set<String>> usedFiles) {
        List<StepNode> tests = plan.fileUsers().stream()
                .filter(node -> usedFiles.containsKey((TestStep) node.step))
                .toList();
        Set<TestStep> again = new LinkedHashSet<>();
        for (StepNode node : tests) {
            Set<String> before = node.step.usedFiles;
            Set<String> now = usedFiles.getOrDefault((TestStep) node.step, Set.of());
            node.step.usedFiles = now.isEmpty() ? before : now;
            if (!before.containsAll(now) && steps.files.overwrittenFor(node).isPresent()) {
                again.add((TestStep) node.step);
            }
        }
        List<StepNode> users = plan.hasEffects() ? plan.withEffects() : tests;
        List<StepNode> writers =
                users.stream().filter(node -> node.touches.writesFiles()).toList();
        Set<File> changed = steps.files.takeChanged(
                writers.stream().flatMap(node -> node.knownFiles().stream()).collect(toSet()));
        Set<TestStep> unfinished = new HashSet<>(plan.testsUsingFiles());
        unfinished.removeAll(usedFiles.keySet());
        for (StepNode node : users) {
            // At its place, a test may also have found a cell's file written over by an earlier turn of this plan.
            boolean isOverwritten = node.place != Long.MAX_VALUE
                    && steps.files.overwrittenFor(node).isPresent();
            if (node.step instanceof TestStep test
                    && usedFiles.containsKey(test)
                    && (isOverwritten || testsBehindFilesOf(node).anyMatch(unfinished::contains))) {
                again.add(test);
                unfinished.add(test);
            }
            if (node.touches.writesFiles()) {
                steps.files.written(node.knownFiles(), WritingStep.of(node), changed);
            }
        }
        if (plan.hasEffects()) {
            // A library may write files that no code names, and so undo what a later cell wrote.
            NotebookStep earliest = users.get(0).step;
            steps.files.written(
                    steps.files.changedUnnoticed(), new WritingStep(earliest.position, earliest.cell, false, false));
        }
        writers.stream()
                .filter(node -> node.step instanceof TestStep && !changed.isEmpty())
                .findFirst()
                .ifPresent(first -> again.addAll(readersOf(changed, first.step.position, plan)));
        return List.copyOf(again);
    }

    /**
     * The other tests below a position that use one of these files, and that no new stamp has put in the plan. They compute the file's
     * name, or have run before the plan got its own JVM.
     */
    private List<TestStep> readersOf(Set<File> files, long position, ReplayPlan plan) {
        Set<NotebookStep> planned = plan.turns().stream().map(Turn::step).collect(toSet());
        return testSteps.stateful().stream()
                .filter(test -> test.position > position && !planned.contains(test) && !outline.isClosed(test.position))
                .filter(test -> steps.files.isAnyAmong(plan.ownJvm() ? test.usedFiles : test.computedFiles(), files))
                .toList();
    }
}
