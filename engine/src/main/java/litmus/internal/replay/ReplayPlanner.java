package litmus.internal.replay;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import litmus.internal.compile.StateUse;
import litmus.internal.replay.ReplayPlan.Blocked;
import litmus.internal.session.Cell;
import litmus.result.Status;
import org.jspecify.annotations.Nullable;

/** Decides, for each of some tests, whether it runs in the user's session, in a fresh copy, or not at all. */
final class ReplayPlanner {
    private static final int NAMED_CELLS = 8;

    private final LiveState session;
    private final Outline outline;
    private final Footprints footprints;
    private final FileHistory files;
    private final Optional<String> changedLibrary;
    private final boolean mayRunUnselected;
    private final ReplayableSetUp rebuilding;
    /** Only asked whether set-up could be replayed. */
    private final ReplayableSetUp trial;

    private final MisnamedTypes misnamed;
    /** The turns in the session, each with the position at which it is taken. */
    private final List<Map.Entry<Turn, Long>> turns = new ArrayList<>();

    private final Map<TestStep, Blocked> blocked = new HashMap<>();
    private final Set<NotebookStep> planned = new HashSet<>();
    private final List<StepNode> fileWriters = new ArrayList<>();
    private final List<StepNode> statefulInSession = new ArrayList<>();
    private @Nullable NotebookView viewOfCopy;
    private boolean namesRemedies = true;

    /** A test, and its place in a fresh run if it has state. */
    record Wanted(TestStep test, Optional<FreshRuns.Placed> placed) {
        long place() {
            return placed.map(found -> found.node().place).orElse(test.position);
        }
    }

    /** With {@code mayRunUnselected}, a test that has never run may do so in the session as another's set-up. */
    ReplayPlanner(
            LiveState session,
            Outline outline,
            Footprints footprints,
            FileHistory files,
            Optional<String> changedLibrary,
            boolean mayRunUnselected) {
        this.files = files;
        this.session = session;
        this.outline = outline;
        this.footprints = footprints;
        this.changedLibrary = changedLibrary;
        this.mayRunUnselected = mayRunUnselected;
        this.rebuilding = new ReplayableSetUp(session.model(), outline, footprints, files);
        this.trial = new ReplayableSetUp(session.model(), outline, footprints, files);
        this.misnamed = new MisnamedTypes(session.misnamedTypes(), footprints);
    }

    /** Each test sees the steps above it. */
    ReplayPlan inPlace(List<Wanted> tests) {
        return inOrder(
                tests,
                wanted -> wanted.placed().ifPresentOrElse(placed -> place(wanted, placed), () -> addStateless(wanted)));
    }

    /** As {@link #inPlace}, but nothing runs in the session. The reason for a blocked test names no remedy. */
    ReplayPlan inCopy(List<Wanted> tests) {
        namesRemedies = false;
        return inOrder(tests, wanted -> {
            TestStep test = wanted.test();
            FreshRuns.Placed placed = wanted.placed().orElse(null);
            if (test.runsOnlyOnRequest) {
                refuse(wanted, "it is tagged [!once]");
            } else if (footprints.of(test).traits().contains(StateUse.Trait.UNGUARDED_EFFECTS)) {
                refuse(wanted, "it may have an effect outside the session");
            } else if (placed == null && footprints.of(test).touches().isStateful()) {
                refuse(wanted, "it has not run yet");
            } else if (placed == null) {
                turns.add(Map.entry(new Turn(Turn.Kind.TEST_IN_COPY, test, 0, ""), wanted.place()));
            } else if (viewOfCopy == null || viewOfCopy.equals(placed.view())) {
                viewOfCopy = placed.view();
                rebuilding.offer(placed.node()).ifPresent(hindrance -> refuse(wanted, hindrance));
            }
        });
    }

    private ReplayPlan inOrder(List<Wanted> tests, Consumer<Wanted> placeOne) {
        List<Wanted> ordered = new ArrayList<>(tests);
        ordered.sort(Comparator.comparingLong(Wanted::place).thenComparingLong(wanted -> wanted.test().position));
        for (Wanted wanted : ordered) {
            if (mayRun(wanted)) {
                placeOne.accept(wanted);
            }
        }
        Map<Turn, StepNode> inCopy = rebuilding.turns();
        inCopy.forEach((turn, node) -> turns.add(Map.entry(turn, node.place)));
        turns.sort(Map.Entry.comparingByValue());
        return plan(turns.stream().map(Map.Entry::getKey).toList(), inCopy.values());
    }

    /** All plain steps come first. The tests then share one state, in the order given, as they would in a fresh run. */
    ReplayPlan atTheEnd(List<Wanted> tests) {
        List<Wanted> runnable = tests.stream().filter(this::mayRun).toList();
        List<StepNode> nodes = runnable.stream()
                .flatMap(wanted -> wanted.placed().stream())
                .map(FreshRuns.Placed::node)
                .toList();
        boolean inSession = nodes.stream().allMatch(node -> prefersSession(node) && session.isReadyFor(node))
                && !(nodes.stream().anyMatch(misnamed::callForCopy)
                        && nodes.stream().allMatch(this::isReplayable));
        List<Turn> own = new ArrayList<>();
        for (Wanted wanted : runnable) {
            StepNode node = wanted.placed().map(FreshRuns.Placed::node).orElse(null);
            Optional<ReplayableSetUp.Hindrance> hindrance =
                    node == null || inSession ? Optional.empty() : rebuilding.offer(node);
            if (node != null && !inSession && hindrance.isEmpty()) {
                own.add(new Turn(Turn.Kind.TEST_IN_COPY, node));
            } else if (node == null && misnamed.areReachedBy(wanted.test())) {
                own.add(new Turn(Turn.Kind.TEST_IN_COPY, wanted.test(), 0, ""));
            } else if (node == null || inSession || (!node.changesState && session.isReadyFor(node))) {
                own.add(new Turn(Turn.Kind.TEST_IN_SESSION, wanted.test(), 0, ""));
                Optional.ofNullable(node).ifPresent(statefulInSession::add);
                session.ran(wanted.test());
            } else {
                refuse(wanted, hindrance.orElseThrow());
            }
        }
        Map<Turn, StepNode> inCopy = rebuilding.turns();
        return plan(
                Stream.concat(inCopy.keySet().stream().filter(turn -> !turn.isJudged()), own.stream())
                        .toList(),
                inCopy.values());
    }

    private ReplayPlan plan(List<Turn> all, Collection<StepNode> inCopy) {
        return new ReplayPlan(
                all,
                blocked,
                inCopy.stream().anyMatch(node -> node.touches.statics().contains(Touches.Statics.OF_LIBRARIES)),
                inCopy.stream().anyMatch(node -> node.touches.reads().contains(Variable.SETTINGS)),
                fileWriters.stream()
                        .filter(node -> !blocked.containsKey(node.step))
                        .toList(),
                statefulInSession.stream()
                        .filter(misnamed::mayBeSeenBy)
                        .map(node -> (TestStep) node.step)
                        .collect(toSet()));
    }

    private void addStateless(Wanted wanted) {
        Turn.Kind kind = misnamed.areReachedBy(wanted.test()) ? Turn.Kind.TEST_IN_COPY : Turn.Kind.TEST_IN_SESSION;
        turns.add(Map.entry(new Turn(kind, wanted.test(), 0, ""), wanted.place()));
    }

    private void place(Wanted wanted, FreshRuns.Placed placed) {
        StepNode node = placed.node();
        boolean needsItsNames = misnamed.callForCopy(node) && isReplayable(node);
        if (!needsItsNames && prefersSession(node) && (session.isReadyFor(node) || catchUpWith(node))) {
            addInSession(Turn.Kind.TEST_IN_SESSION, node);
        } else if (viewOfCopy == null || viewOfCopy.equals(placed.view())) {
            viewOfCopy = placed.view();
            planned.add(node.step);
            rebuilding.offer(node).ifPresent(hindrance -> {
                if (!node.changesState && session.isReadyFor(node)) {
                    addInSession(Turn.Kind.TEST_IN_SESSION, node);
                } else {
                    refuse(wanted, hindrance);
                }
            });
        }
    }

    private boolean isReplayable(StepNode test) {
        return trial.offer(test).isEmpty();
    }

    /** A first run is the one that a fresh session makes. A re-run must change nothing, and must see files as they are now. */
    private static boolean prefersSession(StepNode node) {
        return !((TestStep) node.step).hasRun || (!node.changesState && !node.ancestry.setUpReadsFiles());
    }

    private void addInSession(Turn.Kind kind, StepNode node) {
        statefulInSession.add(node);
        session.ran(node.step);
        planned.add(node.step);
        turns.add(Map.entry(new Turn(kind, node), node.place));
    }

    /** Plans the earlier tests that a filter left out, as far as the session is ready for them. */
    private boolean catchUpWith(StepNode node) {
        List<StepNode> lacking = StepNode.withAncestors(
                List.of(node),
                input -> mayRunUnselected
                        && requireNonNull(input.from()).step instanceof TestStep test
                        && !test.hasRun
                        && !planned.contains(test));
        for (StepNode each : lacking.subList(0, lacking.size() - 1)) {
            if (session.isReadyFor(each)) {
                addInSession(Turn.Kind.SET_UP_IN_SESSION, each);
            }
        }
        return session.isReadyFor(node);
    }

    /** False, with the reason noted, for a test that no amount of replaying would give a true verdict. */
    private boolean mayRun(Wanted wanted) {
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
                files.overwrittenFor(node)
                        .ifPresent(file ->
                                refuse(wanted, file.name() + " has been written since the cells above it made it"));
                if (node.touches.writesFiles()) {
                    fileWriters.add(node);
                }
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

    private void refuse(Wanted wanted, ReplayableSetUp.Hindrance hindrance) {
        refuse(
                wanted,
                "its set-up was not repeated, as " + CellNames.of(hindrance.step().cell) + " " + hindrance.why());
    }

    private void refuse(Wanted wanted, String why) {
        if (!namesRemedies) {
            blocked.put(wanted.test(), new Blocked(Status.STALE, why));
            return;
        }
        NavigableMap<Long, Cell> cells = new CellsToRefresh(session.model(), outline, footprints, files)
                .find(wanted.test(), wanted.placed().map(FreshRuns.Placed::node));
        String names = cells.values().stream()
                        .limit(NAMED_CELLS)
                        .map(CellNames::withFirstLine)
                        .collect(joining(", "))
                + (cells.size() > NAMED_CELLS ? " and " + (cells.size() - NAMED_CELLS) + " more" : "");
        String remedy =
                cells.isEmpty() ? ". Run %reset, and then the cells again" : ". %refresh runs these again: " + names;
        blocked.put(wanted.test(), new Blocked(Status.STALE, why + remedy, cells));
    }
}
