package litmus.internal.replay;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import litmus.internal.replay.ReplayPlan.Blocked;
import litmus.internal.replay.ReplayPlanner.Wanted;
import litmus.internal.session.Cell;
import litmus.result.Status;

/** The tests of one plan that cannot be given a true verdict now, each with its reason and its remedy. */
final class BlockedTests {
    private static final int NAMED_CELLS = 8;

    private final Map<TestStep, Blocked> blocked = new HashMap<>();
    private final LiveState session;
    private final Outline outline;
    private final Footprints footprints;
    private final FileHistory files;
    private final FilesOfTests testFiles;
    private final Optional<String> changedLibrary;
    private final boolean namesRemedies;
    private final boolean mayStartJvm;

    BlockedTests(
            LiveState session,
            Outline outline,
            Footprints footprints,
            FileHistory files,
            FilesOfTests testFiles,
            Optional<String> changedLibrary,
            boolean namesRemedies,
            boolean mayStartJvm) {
        this.session = session;
        this.outline = outline;
        this.footprints = footprints;
        this.files = files;
        this.testFiles = testFiles;
        this.changedLibrary = changedLibrary;
        this.namesRemedies = namesRemedies;
        this.mayStartJvm = mayStartJvm;
    }

    /** Call this once the plan has dealt with the test, and before it comes to the next. */
    void noteIfStale(TestStep test) {
        if (namesRemedies) {
            test.isStale = blocked.containsKey(test) && blocked.get(test).status() == Status.STALE;
        }
    }

    Map<TestStep, Blocked> all() {
        return blocked;
    }

    /** False, with the reason noted, for a test that no amount of replaying would give a true verdict. */
    boolean mayRun(Wanted wanted) {
        TestStep test = wanted.test();
        Footprint footprint = footprints.of(test);
        StepNode.Ancestry ancestry =
                wanted.placed().map(placed -> placed.node().ancestry).orElse(StepNode.Ancestry.NONE);
        Optional<String> replaced = footprint.ids().stream()
                .filter(id -> outline.isOfAnotherChapter(id, test.position))
                .min(Comparator.naturalOrder());
        Optional<String> unset = wanted.placed().flatMap(placed -> unsetVariable(placed.node()));
        if (replaced.isPresent()) {
            refuse(wanted, "uses " + replaced.get() + ", which another chapter has replaced");
        } else if (ancestry.obstacle().isPresent()) {
            blocked.put(
                    test,
                    new Blocked(
                            ancestry.obstacle().get().status(),
                            ancestry.obstacle().get().reason()));
        } else if (unset.isPresent()) {
            blocked.put(test, new Blocked(Status.WAITING, unset.get()));
        } else if (changedLibrary.isPresent() && (footprint.usesLibraries() || ancestry.usesLibraries())) {
            blocked.put(
                    test, new Blocked(Status.STALE, changedLibrary.get() + ": run %reset, and then the cells again"));
        } else if (!ancestry.outdatedWriters().isEmpty()) {
            StepNode first = Collections.min(ancestry.outdatedWriters(), Comparator.comparingInt(node -> node.index));
            refuse(
                    wanted,
                    "may read a file that " + CellNames.of(first.step.cell) + " wrote with older code or values");
        } else {
            wanted.placed().map(FreshRuns.Placed::node).ifPresent(node -> {
                testFiles
                        .staleMakerFor(node)
                        .ifPresent(maker -> blocked.put(
                                test,
                                new Blocked(
                                        Status.STALE,
                                        "it uses a file that a stale test writes, in "
                                                + CellNames.withFirstLine(maker.cell))));
                files.overwrittenFor(node)
                        .ifPresent(file -> refuse(wanted, file + " has been written since the cells above it made it"));
            });
        }
        return !blocked.containsKey(test);
    }

    /** A value that was computed from a variable without one is no better. What a step sets, it need not find set. */
    private static Optional<String> unsetVariable(StepNode test) {
        return StepNode.withAncestors(
                        List.of(test), input -> declarationOf(input).isPresent())
                .stream()
                .flatMap(node -> node.inputs.stream()
                        .filter(input -> !node.touches.assigns().contains(input.key())))
                .flatMap(input -> declarationOf(input).filter(plain -> plain.failsAt == input.stamp()).stream())
                .map(plain -> plain.whyUnset)
                .min(Comparator.naturalOrder());
    }

    /** The step from which this input comes, if it is a variable's first value. */
    private static Optional<PlainStep> declarationOf(StepNode.Input input) {
        return !input.isObject()
                        && input.from() != null
                        && input.from().step instanceof PlainStep plain
                        && plain.declares != null
                        && plain.declares.variable().equals(input.key())
                ? Optional.of(plain)
                : Optional.empty();
    }

    void refuse(Wanted wanted, ReplayableSetUp.Hindrance hindrance) {
        String why = "its set-up was not repeated, as " + hindrance.asPhrase();
        StepNode node = wanted.placed().map(FreshRuns.Placed::node).orElse(null);
        if (node == null
                || node.lastLibraryUser == null
                || !namesRemedies
                || leftOutBefore(wanted).isPresent()) {
            refuse(wanted, why);
        } else {
            blocked.put(wanted.test(), withLibraries(wanted.test(), node, why));
        }
    }

    /** Running cells again would not help, as no cell takes a library back to how it was when it was loaded. */
    private Blocked withLibraries(TestStep test, StepNode node, String why) {
        test.refreshedInVainAt = test.mayRepeatEffects ? node.stamp : test.refreshedInVainAt;
        String cause = why + ". It uses a library that may keep state, so ";
        if (!mayStartJvm || test.needsSessionsLibraries || test.refreshedInVainAt == node.stamp) {
            return new Blocked(Status.STALE, cause + "run %reset, and then the cells again");
        }
        List<StepNode> roots = new ArrayList<>(node.libraryUsers(user -> true));
        roots.add(node);
        Map<Long, Cell> cells = new TreeMap<>();
        StepNode.withAncestors(roots, input -> true).stream()
                .filter(each -> !each.equals(node))
                .forEach(each -> cells.put(Outline.startOfCell(each.step.position), each.step.cell));
        return new Blocked(
                Status.STALE,
                cause + "%refresh runs it in a new JVM, after its set-up from: " + namesOf(cells.values()),
                RefreshRemedy.IN_NEW_JVM);
    }

    private static String namesOf(Collection<Cell> cells) {
        return cells.stream().limit(NAMED_CELLS).map(CellNames::withFirstLine).collect(joining(", "))
                + (cells.size() > NAMED_CELLS ? " and " + (cells.size() - NAMED_CELLS) + " more" : "");
    }

    /** For a test whose set-up includes one that a filter has left out, and that can no longer run in its turn. */
    void refuseWithout(TestStep test, StepNode leftOut) {
        blocked.put(
                test,
                new Blocked(
                        Status.STALE,
                        "it may rest on a test that the filter leaves out, in "
                                + CellNames.withFirstLine(leftOut.step.cell)
                                + ". Select that test too, or add --fork"));
    }

    void refuseForNames(TestStep test) {
        blocked.put(
                test,
                new Blocked(
                        Status.STALE,
                        "it can tell that a class was declared again after it was used, and its set-up cannot be"
                                + " repeated: run %reset, and then the cells again"));
    }

    /** For a test that this step, which has not been seen to run with today's code and values, may keep from being reached. */
    void refuseBehind(TestStep test, StepNode untried, Optional<String> hindrance) {
        PlainStep step = (PlainStep) untried.step;
        String why = step.brokeAt == untried.stamp
                ? step.refusalAt(untried.stamp).orElseThrow() + ", before it comes to code that this test needs"
                : mayFail(step) + hindrance.map(phrase -> ", as " + phrase).orElse("");
        refuse(test, CellNames.of(step.cell) + " " + why, step, Optional.of(untried));
    }

    /** For such a step that a fresh run takes on an earlier version of a definition. {@code %refresh} never brings one back. */
    void refuseBehindEarlierCode(TestStep test, PlainStep step) {
        blocked.put(
                test,
                new Blocked(
                        Status.STALE,
                        CellNames.of(step.cell) + " " + mayFail(step)
                                + ", as it rests on code that a later cell declares again. Run the cells again, from the top"));
    }

    private static String mayFail(PlainStep step) {
        return "may now fail at line " + step.location().line()
                + ", before it comes to code that this test needs. That line was not tried again";
    }

    void refuse(Wanted wanted, String why) {
        leftOutBefore(wanted)
                .ifPresentOrElse(
                        leftOut -> refuseWithout(wanted.test(), leftOut),
                        () -> refuse(
                                wanted.test(),
                                why,
                                wanted.test(),
                                wanted.placed().map(FreshRuns.Placed::node)));
    }

    private Optional<StepNode> leftOutBefore(Wanted wanted) {
        return wanted.placed().filter(placed -> namesRemedies).flatMap(placed -> LeftOutTests.firstFor(placed.node()));
    }

    /** The remedy is whatever lets {@code step} run in the session as it does in a fresh run. */
    private void refuse(TestStep test, String why, NotebookStep step, Optional<StepNode> node) {
        if (!namesRemedies) {
            blocked.put(test, new Blocked(Status.STALE, why));
            return;
        }
        NavigableMap<Long, Cell> cells =
                new CellsToRefresh(session.model(), outline, footprints, files).find(step, node);
        String remedy = cells.isEmpty()
                ? ". Run %reset, and then the cells again"
                : ". %refresh runs these again: " + namesOf(cells.values());
        blocked.put(test, new Blocked(Status.STALE, why + remedy, RefreshRemedy.running(cells)));
    }
}
