package litmus.internal.replay;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import litmus.internal.replay.ReplayableSetUp.Place;
import org.jspecify.annotations.Nullable;

/** Decides, for each of some tests, whether it runs in the user's session, in a fresh copy, or not at all. */
final class ReplayPlanner {
    private final LiveState session;
    private final Footprints footprints;
    private final BlockedTests blocked;
    private final Function<Boolean, ReplayableSetUp> newSetUp;
    private final Occasion occasion;
    private final ReplayableSetUp inSessionsJvm;
    private final ReplayableSetUp inOwnJvm;
    /** Only asked whether set-up could be replayed. */
    private final Map<Boolean, ReplayableSetUp> trials = new HashMap<>();

    private final TypesNeedingCopy types;
    private final ClassPathState libraries;

    /** The turns in the session, each with the position at which it is taken. */
    private final List<Map.Entry<Turn, Long>> turns = new ArrayList<>();

    private final Set<NotebookStep> planned = new HashSet<>();
    private final LeftOutTests leftOut = new LeftOutTests(planned);
    private final List<StepNode> statefulInSession = new ArrayList<>();
    private final List<TestStep> leftSession = new ArrayList<>();
    private @Nullable NotebookView viewOfCopy;

    /** What a plan may do that it usually may not. */
    enum Occasion {
        USUAL,
        /** The session has run each cell once, from top to bottom. */
        HEADLESS,
        /** The tests run in a new JVM, after set-up that has all its effects. */
        REFRESH
    }

    /** A test, and its place in a fresh run if it has state. */
    record Wanted(TestStep test, Optional<FreshRuns.Placed> placed) {
        long place() {
            return placed.map(found -> found.node().place).orElse(test.position);
        }
    }

    ReplayPlanner(
            LiveState session,
            Outline outline,
            Footprints footprints,
            FileHistory files,
            ClassPathState libraries,
            BlockedTests blocked,
            Occasion occasion) {
        this.session = session;
        this.footprints = footprints;
        this.libraries = libraries;
        this.blocked = blocked;
        this.occasion = occasion;
        Place own = occasion == Occasion.REFRESH ? Place.OWN_JVM_WITH_EFFECTS : Place.OWN_JVM;
        this.newSetUp = hasOwnJvm ->
                new ReplayableSetUp(session.model(), outline, footprints, files, hasOwnJvm ? own : Place.SESSIONS_JVM);
        this.inSessionsJvm = newSetUp.apply(false);
        this.inOwnJvm = newSetUp.apply(true);
        this.types = new TypesNeedingCopy(session.misnamedTypes(), session.typesOutOfReach(), footprints);
    }

    /** Each test sees the steps above it. */
    ReplayPlan inPlace(List<Wanted> tests) {
        return inOrder(
                tests,
                wanted -> wanted.placed().ifPresentOrElse(placed -> place(wanted, placed), () -> addStateless(wanted)));
    }

    /** As {@link #inPlace}, but nothing runs in the session, and no other JVM is started. */
    ReplayPlan inCopy(List<Wanted> tests) {
        return inOrder(tests, wanted -> {
            TestStep test = wanted.test();
            FreshRuns.Placed placed = wanted.placed().orElse(null);
            if (test.runsOnlyOnRequest) {
                blocked.refuse(wanted, "it is tagged [!once]");
            } else if (footprints.of(test).hasUnguardedEffects(false)) {
                blocked.refuse(wanted, "it may have an effect outside the session");
            } else if (placed == null && footprints.of(test).touches().isStateful()) {
                blocked.refuse(wanted, "it has not run yet");
            } else if (placed == null) {
                turns.add(Map.entry(new Turn(Turn.Kind.TEST_IN_COPY, test, 0, ""), wanted.place()));
            } else if (needsNativeLibraries(placed.node())) {
                blocked.refuse(wanted, "it uses a library with native code, which can start afresh only in a new JVM");
            } else if (viewOfCopy == null || viewOfCopy.equals(placed.view())) {
                viewOfCopy = placed.view();
                inSessionsJvm.offer(placed.node()).ifPresent(hindrance -> blocked.refuse(wanted, hindrance));
            }
        });
    }

    /** Runs the tests in the session, as far as it is ready for them, only for what they do to its state. */
    ReplayPlan asSetUp(List<Wanted> tests) {
        return inOrder(
                tests,
                wanted -> wanted.placed()
                        .map(FreshRuns.Placed::node)
                        .filter(session::isReadyFor)
                        .ifPresent(node -> addInSession(Turn.Kind.SET_UP_IN_SESSION, node)));
    }

    /** Replays those of these plain steps that can be replayed. */
    ReplayPlan ofPlainSteps(List<StepNode> nodes) {
        nodes.stream().filter(this::isReplayable).forEach(node -> setUpFor(node).offer(node));
        return inOrder(List.of(), wanted -> {});
    }

    /** What keeps a plain step, or the set-up of a test, from being replayed. */
    Optional<String> hindranceOf(StepNode node) {
        return node.ancestry
                .obstacle()
                .map(obstacle -> "it " + obstacle.reason())
                .or(() -> Optional.of("it may read a file that older code wrote")
                        .filter(phrase -> !node.ancestry.outdatedWriters().isEmpty()))
                .or(() -> trials.computeIfAbsent(needsOwnJvm(node), newSetUp)
                        .offer(node)
                        .map(ReplayableSetUp.Hindrance::asPhrase));
    }

    /** Those that need a JVM of their own wait for a plan that has no others. */
    private ReplayPlan inOrder(List<Wanted> tests, Consumer<Wanted> placeOne) {
        List<Wanted> ordered = new ArrayList<>(tests);
        ordered.sort(Comparator.comparingLong(Wanted::place).thenComparingLong(wanted -> wanted.test().position));
        for (Wanted wanted : ordered) {
            if (blocked.mayRun(wanted)) {
                placeOne.accept(wanted);
            }
            blocked.noteIfStale(wanted.test());
        }
        Map<Turn, StepNode> inCopy = inSessionsJvm.turns();
        boolean ownJvm = turns.isEmpty() && inCopy.isEmpty();
        inCopy = ownJvm ? inOwnJvm.turns() : inCopy;
        inCopy.forEach((turn, node) -> turns.add(Map.entry(turn, node.place)));
        turns.sort(Map.Entry.comparingByValue());
        return plan(turns.stream().map(Map.Entry::getKey).toList(), inCopy, ownJvm);
    }

    /** All plain steps come first. The tests then share one state, in the order given, as they would in a fresh run. */
    ReplayPlan atTheEnd(List<Wanted> tests) {
        List<Wanted> runnable = tests.stream().filter(blocked::mayRun).toList();
        List<StepNode> nodes = runnable.stream()
                .flatMap(wanted -> wanted.placed().stream())
                .map(FreshRuns.Placed::node)
                .toList();
        boolean inSession = nodes.stream()
                        .allMatch(node -> prefersSession(node) && session.isReadyFor(node) && suitsLibraries(node))
                && !(nodes.stream().anyMatch(types::callForCopy)
                        && nodes.stream().allMatch(this::isReplayable));
        boolean ownJvm = !inSession && nodes.stream().anyMatch(this::needsOwnJvm);
        ReplayableSetUp setUp = ownJvm ? inOwnJvm : inSessionsJvm;
        List<Turn> own = new ArrayList<>();
        for (Wanted wanted : runnable) {
            StepNode node = wanted.placed().map(FreshRuns.Placed::node).orElse(null);
            Optional<ReplayableSetUp.Hindrance> hindrance =
                    node == null || inSession ? Optional.empty() : setUp.offer(node);
            if (node != null && !inSession && hindrance.isEmpty()) {
                own.add(new Turn(Turn.Kind.TEST_IN_COPY, node));
            } else if (node == null && (ownJvm || types.areReachedBy(wanted.test()))) {
                own.add(new Turn(Turn.Kind.TEST_IN_COPY, wanted.test(), 0, ""));
            } else if (node != null && types.areAskedBy(node)) {
                blocked.refuseForNames(wanted.test());
            } else if (node == null || inSession || (!ownJvm && canMakeDoWithSession(node))) {
                own.add(new Turn(Turn.Kind.TEST_IN_SESSION, wanted.test(), 0, ""));
                Optional.ofNullable(node).ifPresent(statefulInSession::add);
                session.ran(wanted.test());
            } else {
                blocked.refuse(wanted, hindrance.orElseThrow());
            }
        }
        Map<Turn, StepNode> inCopy = setUp.turns();
        return plan(
                Stream.concat(inCopy.keySet().stream().filter(turn -> !turn.isJudged()), own.stream())
                        .toList(),
                inCopy,
                ownJvm);
    }

    private ReplayPlan plan(List<Turn> all, Map<Turn, StepNode> inCopy, boolean ownJvm) {
        Stream<StepNode> judgedInCopy = inCopy.entrySet().stream()
                .filter(each -> each.getKey().isJudged())
                .map(Map.Entry::getValue);
        boolean ownLibraries = (ownJvm ? inOwnJvm : inSessionsJvm).hasOwnLibraries()
                || inCopy.values().stream().anyMatch(node -> node.touches.usesLibraryStatics());
        return new ReplayPlan(
                all,
                blocked.all(),
                ownLibraries,
                inCopy.values().stream()
                        .flatMap(node -> node.inputs.stream())
                        .anyMatch(input -> input.key().equals(Variable.SETTINGS)),
                ownJvm && !all.isEmpty(),
                ownJvm && occasion == Occasion.REFRESH ? List.copyOf(inCopy.values()) : List.of(),
                Stream.concat(statefulInSession.stream(), judgedInCopy)
                        .filter(node -> node.touches.usesFiles())
                        .sorted(Comparator.<StepNode>comparingLong(node -> node.place)
                                .thenComparingLong(node -> node.step.position))
                        .toList(),
                leftSession,
                statefulInSession.stream()
                        .filter(types::mayBeSeenBy)
                        .map(node -> (TestStep) node.step)
                        .collect(toSet()));
    }

    private void addStateless(Wanted wanted) {
        Turn.Kind kind = types.areReachedBy(wanted.test()) ? Turn.Kind.TEST_IN_COPY : Turn.Kind.TEST_IN_SESSION;
        turns.add(Map.entry(new Turn(kind, wanted.test(), 0, ""), wanted.place()));
    }

    private void place(Wanted wanted, FreshRuns.Placed placed) {
        StepNode node = placed.node();
        boolean needsItsNames = types.callForCopy(node) && isReplayable(node);
        if (!needsItsNames && types.areAskedBy(node)) {
            blocked.refuseForNames(wanted.test());
            return;
        }
        catchUpWith(node);
        Optional<StepNode> writer = leftOut.lackingWriterFor(node);
        if (writer.isPresent()) {
            blocked.refuseWithout(wanted.test(), writer.get());
            return;
        }
        boolean suitsSession = !needsItsNames && prefersSession(node) && session.isReadyFor(node);
        if (suitsSession && (suitsLibraries(node) || (isFreshRunOf(node) && !isReplayable(node)))) {
            addInSession(Turn.Kind.TEST_IN_SESSION, node);
        } else if (viewOfCopy == null || viewOfCopy.equals(placed.view())) {
            viewOfCopy = placed.view();
            planned.add(node.step);
            if ((needsItsNames || !leftSession.isEmpty()) && node.changesState && !wanted.test().hasRun) {
                leftSession.add(wanted.test());
            }
            setUpFor(node).offer(node).ifPresent(hindrance -> {
                if (canMakeDoWithSession(node)) {
                    addInSession(Turn.Kind.TEST_IN_SESSION, node);
                } else {
                    blocked.refuse(wanted, hindrance);
                }
            });
        }
    }

    /** Of a test whose set-up cannot be replayed. */
    private boolean canMakeDoWithSession(StepNode test) {
        return !test.changesState && session.isReadyFor(test) && (suitsLibraries(test) || isFreshRunOf(test));
    }

    /** Whether the session's libraries hold what the test would find in a fresh run. A re-run must not change them. */
    private boolean suitsLibraries(StepNode test) {
        return session.hasLibrariesFor(test) && !(((TestStep) test.step).hasRun && test.touches.usesLibraryState());
    }

    /** Whether the session is itself the fresh run that this test is part of, whatever its libraries hold. */
    private boolean isFreshRunOf(StepNode test) {
        return occasion == Occasion.HEADLESS
                && !((TestStep) test.step).hasRun
                && LeftOutTests.firstFor(test).isEmpty();
    }

    private boolean needsNativeLibraries(StepNode node) {
        return node.lastLibraryUser != null && libraries.hasNativeCode();
    }

    private boolean needsOwnJvm(StepNode node) {
        return occasion == Occasion.REFRESH || node.ancestry.needsOwnJvm() || needsNativeLibraries(node);
    }

    private ReplayableSetUp setUpFor(StepNode node) {
        return needsOwnJvm(node) ? inOwnJvm : inSessionsJvm;
    }

    private boolean isReplayable(StepNode test) {
        return hindranceOf(test).isEmpty();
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
    private void catchUpWith(StepNode test) {
        for (StepNode each : leftOut.lackingFor(test)) {
            if (session.isReadyFor(each)
                    && (suitsLibraries(each) || isFreshRunOf(each))
                    && !LeftOutTests.isOvertaken(each, test)
                    && leftOut.lackingWriterFor(each).isEmpty()) {
                addInSession(Turn.Kind.SET_UP_IN_SESSION, each);
            }
        }
    }
}
