package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * The plain steps that a fresh run would take with other code or values than they ever had. Such a step may now throw, and so
 * keep the rest of its cell from running. That matters to a test which needs some of that rest, even if not the step itself.
 */
final class UntriedSteps {
    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final FreshRuns freshRuns;
    private final StepsOnEarlierCode onEarlierCode;
    private final BooleanSupplier hasStatefulTests;

    /** Of the nodes that {@link #all} last found, those that can be tried. */
    private List<StepNode> chosen = List.of();

    private List<StepNode> candidates = List.of();
    /** The steps of those that withheld verdicts then. */
    private Set<NotebookStep> withholding = Set.of();

    /** Of some untried steps, by their indexes: those that stand before something that a test needs, and those in its set-up. */
    private record Found(BitSet before, BitSet inSetUp) {
        Found plus(Found other) {
            return new Found(union(before, other.before), union(inSetUp, other.inSetUp));
        }

        private static BitSet union(BitSet one, BitSet other) {
            BitSet both = (BitSet) one.clone();
            both.or(other);
            return both;
        }
    }

    UntriedSteps(
            StepIndex steps,
            Outline outline,
            Footprints footprints,
            FreshRuns freshRuns,
            StepsOnEarlierCode onEarlierCode,
            BooleanSupplier hasStatefulTests) {
        this.onEarlierCode = onEarlierCode;
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.freshRuns = freshRuns;
        this.hasStatefulTests = hasStatefulTests;
    }

    /** A quick test, which works out no fresh run. */
    boolean mayMatter() {
        return hasStatefulTests.getAsBoolean()
                || !steps.setAside.isEmpty()
                || steps.plainBetween(0, Long.MAX_VALUE)
                        .anyMatch(step ->
                                steps.nextInCell(step) instanceof TestStep || outline.declaresAfter(step.position));
    }

    /** Those that their cell goes on after, in order. The list is equal to the last one as long as nothing has changed. */
    List<StepNode> all() {
        List<StepNode> nodes = freshRuns.of(NotebookView.PLAIN).nodes();
        List<StepNode> found = new ArrayList<>();
        for (StepNode node : nodes) {
            if (node.step instanceof PlainStep step && node.place == step.position) {
                step.firstFreshStamp = step.firstFreshStamp == 0 ? node.stamp : step.firstFreshStamp;
                if (isUntried(step, node) && steps.cellGoesOnAfter(step, outline)) {
                    found.add(node);
                }
            }
        }
        if (!found.equals(candidates)) {
            candidates = found;
            Set<StepNode> onLaterCode = onLaterCode(nodes);
            chosen = found.stream().filter(node -> !onLaterCode.contains(node)).toList();
        }
        Set<StepNode> toTry = Set.copyOf(chosen);
        List<PlainStep> others = Stream.concat(
                        found.stream().filter(node -> !toTry.contains(node)).map(node -> (PlainStep) node.step),
                        steps.setAside.values().stream().filter(step -> !outline.isClosed(step.position)))
                .toList();
        List<StepNode> changed = onEarlierCode.changedAmong(others, withholding);
        withholding = chosen.stream()
                .filter(this::withholdsVerdicts)
                .map(node -> node.step)
                .collect(toSet());
        return changed.isEmpty()
                ? chosen
                : Stream.concat(chosen.stream(), changed.stream())
                        .sorted(Comparator.comparingLong(node -> node.step.position))
                        .toList();
    }

    /** False for a step that a fresh run takes on a definition which the session no longer has. */
    boolean canBeTried(StepNode node) {
        return !onEarlierCode.has(node.step);
    }

    /** For each test, those of {@code untried} that could keep it, its set-up or its definitions from being reached. */
    Function<TestStep, List<StepNode>> inTheWay(List<StepNode> untried) {
        if (untried.isEmpty()) {
            return test -> List.of();
        }
        NavigableMap<Long, Integer> indexes = new TreeMap<>();
        untried.forEach(node -> indexes.put(node.step.position, indexes.size()));
        Function<TestStep, Found> walk =
                new SetUpWalk<>(freshRuns, footprints, step -> find(step, indexes), Found::plus);
        return test -> {
            Found found = walk.apply(test);
            return found.before().stream()
                    .filter(index -> !found.inSetUp().get(index))
                    .mapToObj(untried::get)
                    .toList();
        };
    }

    /**
     * Whether a step that is still untried leaves the tests behind it without a verdict. One whose notebook has not changed since it
     * ran only found other values in the session, as when its cell ran twice, and has the benefit of the doubt.
     */
    boolean withholdsVerdicts(StepNode node) {
        PlainStep step = (PlainStep) node.step;
        if (!canBeTried(node)) {
            return true;
        }
        Footprint footprint = footprints.of(step);
        return step.brokeAt == node.stamp
                || step.firstFreshStamp != node.stamp
                || step.liveVersion != footprint.version()
                || footprint.stale().isPresent();
    }

    private boolean isUntried(PlainStep step, StepNode node) {
        boolean isKnown = node.stamp == step.liveStamp || node.stamp == step.passedAt || node.stamp == step.failsAt;
        return step.ending == PlainStep.Ending.WELL
                && step.code != null
                && (!isKnown || footprints.of(step).stale().isPresent())
                && !outline.isClosed(step.position);
    }

    private Found find(StepFacts step, NavigableMap<Long, Integer> indexes) {
        Found found = new Found(new BitSet(), new BitSet());
        Optional.ofNullable(indexes.get(step.position())).ifPresent(found.inSetUp()::set);
        LongStream.concat(LongStream.of(step.position()), step.ids().stream().mapToLong(outline::declaredAt))
                .forEach(needed -> indexes.subMap(Outline.startOfCell(needed), needed)
                        .values()
                        .forEach(found.before()::set));
        return found;
    }

    /** The nodes that rest on a definition from further down. A fresh run takes their steps on the earlier version. */
    private Set<StepNode> onLaterCode(List<StepNode> nodes) {
        Set<StepNode> found = new HashSet<>();
        for (StepNode node : nodes) {
            if (node.inputs.stream().anyMatch(input -> found.contains(input.from()))
                    || footprints.of(node.step).ids().stream()
                            .anyMatch(id -> outline.declaredAt(id)
                                    > (node.step instanceof TestStep ? Outline.endOfCell(node.place) : node.place))) {
                found.add(node);
            }
        }
        return found;
    }
}
