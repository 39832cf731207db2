package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.io.File;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.compile.Symbols;
import litmus.internal.definition.DependencyGraph;
import litmus.internal.definition.Reach;
import litmus.result.Location;
import litmus.result.Status;
import org.jspecify.annotations.Nullable;

/** What a fresh session would do with the notebook's steps and today's definitions. It runs nothing. */
final class FreshRun {
    private final NotebookView view;
    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final DependencyGraph graph;
    private final boolean everyDeclarationCounts;
    private final StateModel model;
    private final List<StepNode> nodes = new ArrayList<>();
    private final Map<TestStep, StepNode> tests = new HashMap<>();
    private final NavigableMap<Long, List<TestStep>> waiting = new TreeMap<>();
    private final Set<NotebookStep> takenEarly = new HashSet<>();
    private final Set<Variable> beingFetched = new HashSet<>();
    private Set<StepNode> outdatedWriters = Set.of();
    private @Nullable StepNode lastLibraryUser;
    private long readUpTo;

    /** With {@code everyDeclarationCounts}, as at the prompt, declaring a variable again is always an edit. */
    FreshRun(
            NotebookView view,
            StepIndex steps,
            Outline outline,
            Footprints footprints,
            DependencyGraph graph,
            boolean everyDeclarationCounts) {
        this.view = view;
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.graph = graph;
        this.everyDeclarationCounts = everyDeclarationCounts;
        this.model = new StateModel(steps);
    }

    /** A change at or above this position means that the run must be worked out again. */
    long readUpTo() {
        return readUpTo;
    }

    /** Null for a test that takes no part, or that no earlier step can make a difference to. */
    @Nullable
    StepNode nodeOf(TestStep test) {
        readOn();
        if (view.testsLast() && takesPart(test)) {
            return tests.computeIfAbsent(test, key -> describe(model.peek(test, footprints.of(test)), Long.MAX_VALUE));
        }
        return tests.get(test);
    }

    /** In their turns. */
    List<StepNode> nodes() {
        readOn();
        return nodes;
    }

    private void readOn() {
        for (NotebookStep step : steps.all.tailMap(readUpTo, false).values()) {
            runWaiting(step.position);
            readUpTo = step.position;
            if (step instanceof PlainStep plain && !takenEarly.contains(plain)) {
                runPlain(plain, plain.position);
            } else if (step instanceof TestStep test && !view.testsLast() && takesPart(test)) {
                runOrPutOff(test, test.position);
            }
        }
        runWaiting(Long.MAX_VALUE);
    }

    private boolean takesPart(TestStep test) {
        return test.role != TestStep.Role.ABSENT
                && (test.role != TestStep.Role.HIDDEN || view.withHidden())
                && footprints.of(test).touches().isStateful();
    }

    private void runWaiting(long before) {
        while (!waiting.isEmpty() && waiting.firstKey() < before) {
            Map.Entry<Long, List<TestStep>> due = waiting.pollFirstEntry();
            readUpTo = Math.max(readUpTo, due.getKey());
            due.getValue().sort(Comparator.comparingLong(NotebookStep::position));
            due.getValue().forEach(test -> runOrPutOff(test, due.getKey()));
        }
    }

    /** A test that needs state which is declared further down runs when a session would first have been able to run it. */
    private void runOrPutOff(TestStep test, long place) {
        StepNode node = model.peek(test, footprints.of(test));
        long limit = outline.endOfChapter(test.position);
        long needed = 0;
        for (Variable variable : missingFor(node)) {
            needed = Math.max(
                    needed,
                    steps.declarationsBetween(variable, place, limit)
                            .mapToLong(NotebookStep::position)
                            .findFirst()
                            .orElse(0));
        }
        for (Touches.Statics statics : node.touches.statics()) {
            long declared = outline.firstDeclared(statics.id());
            // The classes and tests that stand together in a cell are declared together.
            if (declared > Outline.endOfCell(place)
                    || steps.plainBetween(place, declared).findAny().isPresent()) {
                needed = Math.max(needed, declared);
            }
        }
        if (needed > place) {
            needed = Math.max(
                    needed,
                    footprints.of(test).ids().stream()
                            .mapToLong(outline::firstDeclared)
                            .max()
                            .orElse(0));
            needed = outline.whenSettled(Math.min(needed, limit));
        }
        if (node.touches.reads().stream().anyMatch(variable -> view.awaited().contains(variable.name()))) {
            needed = Math.max(needed, Math.min(view.until(), limit));
        }
        if (needed > place) {
            waiting.computeIfAbsent(needed, key -> new ArrayList<>()).add(test);
        } else {
            tests.put(test, run(node, place));
        }
    }

    private void runPlain(PlainStep step, long place) {
        StepNode node = model.peek(step, footprints.of(step));
        for (List<Variable> missing = missingFor(node);
                !missing.isEmpty() && fetchAny(missing, node, place);
                missing = missingFor(node)) {
            node = model.peek(step, footprints.of(step));
        }
        run(node, place);
        if ((node.touches.writesFiles() || steps.fileWriters.containsKey(step.position))
                && node.stamp != step.liveStamp) {
            outdatedWriters = StateUse.union(outdatedWriters, Set.of(node));
        }
        for (PlainStep substitute : view.substitutes()) {
            if (step.declares != null
                    && substitute.position > step.position
                    && step.declares
                            .variable()
                            .equals(requireNonNull(substitute.declares).variable())) {
                run(model.peek(substitute, footprints.of(substitute)), place);
            }
        }
    }

    /**
     * Runs early the declaration of a variable that a step needs. If the step's own text names the variable, that cell
     * must really stand above it, and has only run later. If a method does, the declaration runs at its own place too.
     */
    private boolean fetchAny(List<Variable> missing, StepNode user, long place) {
        for (Variable variable : missing) {
            Optional<PlainStep> declaration =
                    steps.declarationsBetween(variable, place, Long.MAX_VALUE).findFirst();
            if (declaration.isPresent() && beingFetched.add(variable)) {
                long from = declaration.get().position;
                boolean standsAbove = user.step.words.contains(variable.name());
                steps.plainBetween(from - 1, Outline.endOfCell(from))
                        .filter(step -> step.words.contains(variable.name()) && !step.equals(user.step))
                        .filter(step -> !standsAbove || takenEarly.add(step))
                        .forEach(step -> runPlain(step, place));
                return true;
            }
        }
        return false;
    }

    private List<Variable> missingFor(StepNode node) {
        Variable own =
                node.step instanceof PlainStep plain && plain.declares != null ? plain.declares.variable() : null;
        return node.touches.reads().stream()
                .filter(variable -> !model.has(variable) && !variable.equals(own))
                .sorted(Comparator.comparing(Variable::name))
                .toList();
    }

    private StepNode run(StepNode node, long place) {
        describe(node, place);
        model.apply(node, footprints.of(node.step));
        lastLibraryUser = node.touches.usesLibraryState() ? node : lastLibraryUser;
        return node;
    }

    private StepNode describe(StepNode node, long place) {
        Footprint footprint = footprints.of(node.step);
        node.index = nodes.size();
        node.place = place;
        if (!nodes.isEmpty()) {
            node.previous = nodes.get(nodes.size() - 1);
            node.earlierLeftOut = node.previous.isLeftOut() ? node.previous : node.previous.earlierLeftOut;
        }
        if (node.touches.usesFiles()) {
            node.bareFileNames = node.fileNames.stream()
                    .map(name -> new File(name).getName())
                    .collect(toSet());
        }
        nodes.add(node);
        node.ancestry = new StepNode.Ancestry(
                everyDeclarationCounts ? node.touches.reads() : node.touches.viaCode(),
                footprint
                        .stale()
                        .or(() -> misnumbered(node.step))
                        .or(() -> readsLostState(node))
                        .or(() -> missingFor(node).stream().findFirst().map(this::undeclared)),
                node.touches.readsFiles() ? outdatedWriters : Set.of(),
                node.touches.readsFiles() && node.step instanceof PlainStep,
                footprint.usesLibraries(),
                node.touches.reads().stream().anyMatch(Variable::needsOwnJvm));
        for (StepNode.Input input : node.inputs) {
            node.ancestry = input.from() == null ? node.ancestry : node.ancestry.plus(input.from().ancestry);
        }
        node.earlierLibraryUser = lastLibraryUser;
        node.lastLibraryUser = node.touches.usesLibraryState() ? node : lastLibraryUserBehind(node);
        return node;
    }

    private @Nullable StepNode lastLibraryUserBehind(StepNode node) {
        return lastLibraryUser == null
                ? null
                : node.inputs.stream()
                        .flatMap(input -> Stream.ofNullable(input.from()))
                        .flatMap(from -> Stream.ofNullable(from.lastLibraryUser))
                        .max(Comparator.comparingInt(user -> user.index))
                        .orElse(null);
    }

    private Optional<Reach.Obstacle> misnumbered(NotebookStep step) {
        return step instanceof PlainStep plain
                        && plain.cellNumber > 0
                        && plain.cellNumber != outline.numberOf(plain.position)
                ? Optional.of(new Reach.Obstacle(
                        Status.STALE,
                        "uses $" + plain.cellNumber
                                + ", whose cell has another number in a fresh run: give that value a name of its own",
                        plain.location()))
                : Optional.empty();
    }

    private static Optional<Reach.Obstacle> readsLostState(StepNode node) {
        if (!(node.step instanceof PlainStep plain) || plain.lostState.isEmpty()) {
            return Optional.empty();
        }
        return plain.lostState.stream()
                .filter(node.touches.reads()::contains)
                .map(Variable::name)
                .min(Comparator.naturalOrder())
                .map(name -> new Reach.Obstacle(
                        Status.STALE,
                        "rests on " + CellNames.of(plain.cell) + ", which now reads " + name
                                + " as it was long ago: enter the test's set-up again",
                        plain.location()));
    }

    private Reach.Obstacle undeclared(Variable variable) {
        return graph.obstacle(Symbols.variable(variable.name()))
                .orElse(new Reach.Obstacle(
                        Status.STALE,
                        "uses variable " + variable.name()
                                + ", which no cell of its chapter declares as its code needs it",
                        Location.UNKNOWN));
    }
}
