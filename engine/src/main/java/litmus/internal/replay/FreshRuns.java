package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The fresh run of the notebook as it stands, and those of the other {@linkplain NotebookView views} that some tests need. */
final class FreshRuns {
    private final StepIndex steps;
    private final Outline outline;
    private final Footprints footprints;
    private final Function<NotebookView, FreshRun> factory;
    private final Map<NotebookView, FreshRun> runs = new HashMap<>();

    /** Compiles again the steps that are outdated. */
    private final Runnable updateSteps;

    private boolean hasChanged;

    /** A test's node, and the view that it belongs to. */
    record Placed(NotebookView view, StepNode node) {}

    FreshRuns(
            StepIndex steps,
            Outline outline,
            Footprints footprints,
            Runnable updateSteps,
            Function<NotebookView, FreshRun> factory) {
        this.updateSteps = updateSteps;
        this.steps = steps;
        this.outline = outline;
        this.footprints = footprints;
        this.factory = factory;
    }

    /** Forgets the runs that a change at this position makes wrong. */
    void changedAt(long position) {
        runs.remove(NotebookView.TESTS_LAST);
        hasChanged |= runs.values().removeIf(run -> run.readUpTo() >= position);
    }

    /** For a change that may affect a test which no run has placed. */
    void noteChange() {
        hasChanged = true;
    }

    /** Whether a test that has been placed may have been affected since the last call. */
    boolean takeChanged() {
        boolean was = hasChanged;
        hasChanged = false;
        return was;
    }

    FreshRun of(NotebookView view) {
        updateSteps.run();
        return runs.computeIfAbsent(view, factory);
    }

    /** Empty if no earlier step can make a difference to the test. */
    Optional<Placed> place(TestStep test, boolean testsLast) {
        updateSteps.run();
        if (!footprints.of(test).touches().isStateful()) {
            return Optional.empty();
        }
        NotebookView first = testsLast
                ? NotebookView.TESTS_LAST
                : test.role == TestStep.Role.HIDDEN ? NotebookView.WITH_HIDDEN : NotebookView.PLAIN;
        StepNode node = of(first).nodeOf(test);
        if (node == null || testsLast) {
            return Optional.ofNullable(node).map(found -> new Placed(first, found));
        }
        NotebookView view = viewFor(test, node, first);
        return Optional.of(new Placed(view, requireNonNull(of(view).nodeOf(test))));
    }

    /**
     * A variable that the test reaches through a method or a class means its newest declaration, even one further down.
     * That takes the old one's place if it stands alone. If it rests on other variables, or later steps fill it, the
     * test waits for those.
     */
    private NotebookView viewFor(TestStep test, StepNode node, NotebookView plain) {
        long limit = outline.endOfChapter(test.position);
        Set<PlainStep> newer = new HashSet<>();
        for (Variable variable : node.ancestry.redeclarable()) {
            steps.declarationsBetween(variable, node.place, limit)
                    .reduce((earlier, later) -> later)
                    .ifPresent(newer::add);
        }
        test.followed
                .keySet()
                .forEach(name -> steps.declarationFor(name, test)
                        .filter(declaration -> declaration.position > node.place)
                        .ifPresent(newer::add));
        if (newer.isEmpty()) {
            return plain;
        }
        long last = Stream.concat(
                        newer.stream().map(NotebookStep::position),
                        footprints.of(test).ids().stream().map(outline::declaredAt))
                .max(Comparator.naturalOrder())
                .orElseThrow();
        long until = outline.whenSettled(Math.min(last, limit));
        Set<String> awaited = newer.stream()
                .filter(declaration -> !standsAlone(declaration, until))
                .map(declaration -> requireNonNull(declaration.declares).name())
                .collect(toSet());
        newer.removeIf(declaration ->
                awaited.contains(requireNonNull(declaration.declares).name()));
        return new NotebookView(newer, awaited, awaited.isEmpty() ? 0 : until, plain.withHidden(), false);
    }

    private boolean standsAlone(PlainStep declaration, long until) {
        Variable variable = requireNonNull(declaration.declares).variable();
        return footprints.of(declaration).touches().reads().stream().allMatch(variable::equals)
                && steps.plainBetween(declaration.position, until)
                        .map(step -> footprints.of(step).touches())
                        .noneMatch(touches -> touches.assigns().contains(variable)
                                || touches.exposes().contains(variable));
    }
}
