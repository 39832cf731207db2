package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.StateUse.Trait;
import litmus.internal.compile.Symbols;

/**
 * Takes out the steps that no test can rest on any longer, such as all but the last of many declarations of one variable.
 * A cell with an id replaces its steps when it runs again. At the prompt nothing else does, and each would slow every edit.
 */
public final class OldSteps {
    /** The latest steps stay, since the user may yet name the value that one has shown. */
    private static final int RECENT = 20;

    private static final int LEAST_CLUTTER = 200;

    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final FreshRuns freshRuns;
    private final Consumer<PlainStep> remover;
    /** The ids of the variables that a step which has gone declared or changed. */
    private final Set<String> withLostPast = new HashSet<>();

    private long firstRecentMoment;

    OldSteps(
            StepIndex steps, Outline outline, Footprints footprints, FreshRuns freshRuns, Consumer<PlainStep> remover) {
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.freshRuns = freshRuns;
        this.remover = remover;
    }

    /** Whether enough steps have come to pay for a search of them all. */
    public boolean areDue() {
        return steps.clutter > LEAST_CLUTTER + steps.all.size() / 4;
    }

    public void removeUnneeded() {
        steps.clutter = 0;
        List<Long> moments = plainSteps()
                .filter(step -> step.cell.id().isEmpty())
                .map(step -> step.moment)
                .sorted()
                .toList();
        if (moments.size() <= RECENT) {
            return;
        }
        firstRecentMoment = moments.get(moments.size() - RECENT);
        List<StepNode> nodes = List.copyOf(freshRuns.of(NotebookView.PLAIN).nodes());
        Set<NotebookStep> needed = new Search(nodes).neededSteps();
        Set<NotebookStep> setUp = StepNode.withAncestors(
                        nodes.stream()
                                .filter(node -> node.step instanceof TestStep)
                                .toList(),
                        input -> true)
                .stream()
                .map(node -> node.step)
                .collect(toSet());
        noteLostState(nodes, needed);
        for (StepNode node : nodes) {
            if (node.step instanceof PlainStep step && !needed.contains(step)) {
                remover.accept(step);
            } else if (node.step instanceof PlainStep step && isOld(step) && !setUp.contains(step)) {
                releaseClass(step);
            }
        }
    }

    /** Whether code that ran at this moment, and reaches these ids, can no longer be given the state that it found. */
    public boolean haveTakenSetUpOf(long moment, Set<String> ids) {
        return moment < firstRecentMoment && !Collections.disjoint(withLostPast, ids);
    }

    /** The moments in the journal of the steps that are left. */
    public Set<Long> moments() {
        return plainSteps().map(step -> step.moment).collect(toSet());
    }

    private Stream<PlainStep> plainSteps() {
        return steps.plainBetween(0, Long.MAX_VALUE);
    }

    private boolean isOld(PlainStep step) {
        return step.cell.id().isEmpty() && step.moment < firstRecentMoment;
    }

    /** An edit may have a step that stays read more variables. It must then not take another value for one that has gone. */
    private void noteLostState(List<StepNode> nodes, Set<NotebookStep> needed) {
        StateModel model = new StateModel(steps);
        Set<Variable> lost = Set.of();
        for (StepNode node : nodes) {
            model.apply(node, footprints.of(node.step));
            if (!needed.contains(node.step)) {
                Set<Variable> changed = model.lastChangedBy(node);
                changed.forEach(variable -> withLostPast.add(Symbols.variable(variable.name())));
                lost = StateUse.union(lost, changed);
            } else if (node.step instanceof PlainStep step) {
                lost = without(lost, node.touches.reads());
                step.lostState = StateUse.union(step.lostState, lost);
                lost = step.declares == null ? lost : without(lost, Set.of(step.declares.variable()));
            }
        }
    }

    private static Set<Variable> without(Set<Variable> all, Set<Variable> some) {
        return Collections.disjoint(all, some)
                ? all
                : all.stream().filter(each -> !some.contains(each)).collect(toSet());
    }

    /** It is compiled again if a test comes to rest on it. Code that it has left in objects may still be traced. */
    private static void releaseClass(PlainStep step) {
        if (step.declares == null && !step.usage.state().has(Trait.STORES_CODE)) {
            step.generation = PlainStep.NO_WORKER;
        }
    }

    /** One search through a fresh run. */
    private final class Search {
        private final List<StepNode> nodes;
        private final Set<StepNode> needed = new HashSet<>();
        /** An assignment does not rest on the value of a declaration, but still needs its variable declared. */
        private final Map<StepNode, List<StepNode>> declarationsBehind = new HashMap<>();

        Search(List<StepNode> nodes) {
            this.nodes = nodes;
        }

        Set<NotebookStep> neededSteps() {
            needWhatTestsCouldFind();
            Set<PlainStep> followed = tests().flatMap(test ->
                            test.followed.keySet().stream().flatMap(name -> steps.declarationFor(name, test).stream()))
                    .collect(toSet());
            need(nodes.stream()
                    .filter(node -> !mayGo(node) || followed.contains(node.step))
                    .toList());
            // An export replays what stays with the latest classes, and only a step tells it which old code no longer
            // fits.
            for (int before = -1; before != needed.size(); ) {
                before = needed.size();
                need(nodes.stream()
                        .filter(node -> !needed.contains(node) && usesObjectsThatStay(node))
                        .toList());
            }
            return needed.stream().map(node -> node.step).collect(toSet());
        }

        /** An edit may have a test read any state at its place. */
        private void needWhatTestsCouldFind() {
            NavigableSet<Long> testPlaces = placesForTests();
            StateModel model = new StateModel(steps);
            Map<Variable, StepNode> declarations = new HashMap<>();
            long place = 0;
            for (StepNode node : nodes) {
                Long nextTest = testPlaces.higher(place);
                if ((nextTest != null && nextTest <= node.place) || !outline.isSameChapter(place, node.place)) {
                    need(model.lastChanges());
                    need(declarations.values());
                }
                place = node.place;
                declarationsBehind.put(
                        node,
                        node.touches.reads().stream()
                                .flatMap(variable -> Stream.ofNullable(declarations.get(variable)))
                                .toList());
                model.apply(node, footprints.of(node.step));
                if (node.step instanceof PlainStep step && step.declares != null) {
                    declarations.put(step.declares.variable(), node);
                }
            }
            need(model.lastChanges());
            need(declarations.values());
        }

        /** Their own, and the ends of the cells for which one may come to wait: the first and the last that declare something. */
        private NavigableSet<Long> placesForTests() {
            Map<Variable, Long> first = new HashMap<>();
            Map<Variable, Long> last = new HashMap<>();
            plainSteps().forEach(step -> {
                if (step.declares != null) {
                    first.putIfAbsent(step.declares.variable(), step.position);
                    last.put(step.declares.variable(), step.position);
                }
            });
            Stream<Long> declarations = Stream.of(
                            first.values().stream(), last.values().stream(), outline.firstAndCurrentDeclarations())
                    .flatMap(positions -> positions);
            return Stream.concat(tests().map(NotebookStep::position), declarations.map(Outline::endOfCell))
                    .collect(Collectors.toCollection(TreeSet::new));
        }

        private Stream<TestStep> tests() {
            return steps.all.values().stream()
                    .filter(TestStep.class::isInstance)
                    .map(TestStep.class::cast);
        }

        private void need(Collection<StepNode> more) {
            for (Deque<StepNode> open = new ArrayDeque<>(more); !open.isEmpty(); ) {
                StepNode node = open.pop();
                if (needed.add(node)) {
                    sourcesOf(node).forEach(open::add);
                    open.addAll(declarationsBehind.getOrDefault(node, List.of()));
                }
            }
        }

        /** Whether it matters only through variables and their objects. */
        private boolean mayGo(StepNode node) {
            return node.step instanceof PlainStep step
                    && isOld(step)
                    && step.ending != PlainStep.Ending.CUT_SHORT
                    && !step.skipsCode
                    && !step.setStreams
                    && !steps.fileWriters.containsKey(step.position)
                    && node.touches.statics().isEmpty()
                    && Set.of(Trait.USES_STREAMS).containsAll(node.touches.effects());
        }

        private boolean usesObjectsThatStay(StepNode node) {
            return sourcesOf(node)
                    .anyMatch(source -> needed.contains(source) && (reachesAType(source) || reachesAType(node)));
        }

        private boolean reachesAType(StepNode node) {
            return footprints.of(node.step).ids().stream().anyMatch(Symbols::isType);
        }

        private Stream<StepNode> sourcesOf(StepNode node) {
            return node.inputs.stream().flatMap(input -> Stream.ofNullable(input.from()));
        }
    }
}
