package litmus.internal.replay;

import static java.util.Objects.requireNonNull;

import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.StateUse;
import litmus.internal.replay.StepNode.Input;

/** Which set-up can be replayed without the user's asking. Tests are offered to it in their order. */
final class ReplayableSetUp {
    static final double MAX_SECONDS = 2;
    private static final String TOO_SLOW = "took more than two seconds";
    private static final String TOO_SLOW_TOGETHER = TOO_SLOW + " together with the rest";

    private final StateModel session;
    private final Outline outline;
    private final Footprints footprints;
    private final FileHistory files;
    private final Map<StepNode, Optional<Hindrance>> known = new HashMap<>();
    private final Set<StepNode> accepted = new LinkedHashSet<>();
    private final Map<StepNode, UpTo> libraryUsers = new HashMap<>();

    /** The steps whose replay, with that of their set-up, uses the state of libraries. */
    private final Set<StepNode> onLibraries = new HashSet<>();

    /** The steps that are replayed for what they may leave in libraries. */
    private final Set<StepNode> forLibraries = new HashSet<>();

    private final Place place;
    private boolean hasOwnLibraries;
    private double secondsSeen;

    /** Where the copy is made. */
    enum Place {
        /** It takes the state of that JVM as it is. */
        SESSIONS_JVM,
        OWN_JVM,
        /** The user has asked for this replay, so it may take any time and have effects outside the session. */
        OWN_JVM_WITH_EFFECTS;

        boolean isOwnJvm() {
            return this != SESSIONS_JVM;
        }
    }

    /** A step that must not run again, and why not, as a phrase such as "writes a file". */
    record Hindrance(NotebookStep step, String why) {
        String asPhrase() {
            return CellNames.of(step.cell) + " " + why;
        }
    }

    /** Of all the uses of libraries up to one: how long they take as set-up, and the first that cannot be replayed. */
    private record UpTo(double seconds, Optional<Hindrance> hindrance) {
        static final UpTo NOTHING = new UpTo(0, Optional.empty());
    }

    ReplayableSetUp(StateModel session, Outline outline, Footprints footprints, FileHistory files, Place place) {
        this.place = place;
        this.files = files;
        this.session = session;
        this.outline = outline;
        this.footprints = footprints;
    }

    /**
     * Accepts the test for the copy, or says what keeps its set-up from being replayed. A plain step counts as its own set-up.
     * If a library may keep state for it, the copy loads the libraries afresh, and each earlier use of them is set-up too.
     */
    Optional<Hindrance> offer(StepNode test) {
        Optional<Hindrance> hindrance = hindranceOf(test);
        note(test, hindrance);
        if (hindrance.isEmpty() && onLibraries.contains(test)) {
            hindrance = test.step instanceof TestStep own && own.needsSessionsLibraries
                    ? Optional.of(new Hindrance(own, "needs something that is in use in your session"))
                    : ofLibraryUsers(test);
            if (hindrance.isEmpty()) {
                hasOwnLibraries = true;
                forLibraries.addAll(test.libraryUsers(user -> !forLibraries.contains(user)));
            }
        }
        if (hindrance.isEmpty()) {
            accepted.add(test);
        }
        return hindrance;
    }

    boolean hasOwnLibraries() {
        return hasOwnLibraries;
    }

    private Optional<Hindrance> hindranceOf(StepNode test) {
        lookAtSetUpOf(test);
        return (test.step instanceof PlainStep ? ownHindrance(test) : Optional.<Hindrance>empty())
                .or(() -> inherited(test))
                .or(() -> isTooSlow(secondsSeen) ? slowTogether(test) : Optional.empty());
    }

    private void lookAtSetUpOf(StepNode last) {
        StepNode.withAncestors(List.of(last), input -> isNeeded(input) && !known.containsKey(input.from())).stream()
                .filter(node -> !node.equals(last))
                .forEach(this::lookAt);
    }

    private void lookAt(StepNode setUp) {
        note(setUp, ownHindrance(setUp).or(() -> inherited(setUp)));
        secondsSeen += setUp.step.seconds;
    }

    private void note(StepNode node, Optional<Hindrance> hindrance) {
        known.put(node, hindrance);
        if (node.touches.usesLibraryState()
                || node.inputs.stream().anyMatch(input -> isReplayed(input) && onLibraries.contains(input.from()))) {
            onLibraries.add(node);
        }
    }

    private Optional<Hindrance> ofLibraryUsers(StepNode test) {
        for (StepNode user : test.libraryUsers(each -> !libraryUsers.containsKey(each))) {
            if (!known.containsKey(user)) {
                lookAtSetUpOf(user);
                lookAt(user);
            }
            UpTo before = libraryUsers.getOrDefault(user.earlierLibraryUser, UpTo.NOTHING);
            double seconds = before.seconds() + (accepted.contains(user) ? 0 : user.step.seconds);
            Optional<Hindrance> hindrance = before.hindrance()
                    .or(() -> requireNonNull(known.get(user)))
                    .or(() -> user.ancestry.obstacle().map(found -> new Hindrance(user.step, found.reason())))
                    .or(() -> Optional.of(new Hindrance(user.step, "may read a file that older code wrote"))
                            .filter(unused -> !user.ancestry.outdatedWriters().isEmpty()))
                    .or(() -> Optional.of(new Hindrance(user.step, TOO_SLOW_TOGETHER))
                            .filter(unused -> isTooSlow(seconds)));
            libraryUsers.put(user, new UpTo(seconds, hindrance));
        }
        return libraryUsers.getOrDefault(test.otherLibraryUser(), UpTo.NOTHING).hindrance();
    }

    /** The accepted tests and their set-up, in order, each with the node whose place it takes. */
    Map<Turn, StepNode> turns() {
        List<StepNode> needed = StepNode.withAncestors(StateUse.union(accepted, forLibraries), this::isReplayed);
        Map<Turn, StepNode> turns = new LinkedHashMap<>();
        for (StepNode node : needed) {
            for (Input input : node.inputs) {
                if (input.from() != null && isNeeded(input) && !isReplayed(input)) {
                    turns.putIfAbsent(
                            new Turn(
                                    Turn.Kind.CARRY, input.from().step, input.stamp(), ((Variable) input.key()).name()),
                            node);
                }
            }
            turns.put(
                    new Turn(
                            accepted.contains(node) && node.step instanceof TestStep
                                    ? Turn.Kind.TEST_IN_COPY
                                    : Turn.Kind.SET_UP_IN_COPY,
                            node),
                    node);
        }
        return turns;
    }

    private boolean isNeeded(Input input) {
        return place.isOwnJvm() || !(input.key() instanceof Variable variable && variable.needsOwnJvm());
    }

    /** Whether the copy can be given the session's value, which it cannot from one JVM to another. */
    private boolean canBeCarried(Input input) {
        return !place.isOwnJvm()
                && input.isJdkValue()
                && session.holds(input)
                && session.holdsFromSameLibraries(input)
                && !requireNonNull(input.from()).step.sawOtherName;
    }

    private boolean isReplayed(Input input) {
        return isNeeded(input)
                && known.getOrDefault(input.from(), Optional.empty()).isEmpty();
    }

    private Optional<Hindrance> inherited(StepNode node) {
        return node.inputs.stream()
                .filter(input -> isNeeded(input) && !isReplayed(input) && !canBeCarried(input))
                .flatMap(input -> requireNonNull(known.get(input.from())).stream())
                .min(Comparator.comparingLong(hindrance -> hindrance.step().position));
    }

    private boolean isTooSlow(double seconds) {
        return seconds > MAX_SECONDS && place != Place.OWN_JVM_WITH_EFFECTS;
    }

    private Optional<Hindrance> slowTogether(StepNode test) {
        List<NotebookStep> setUp = StepNode.withAncestors(List.of(test), this::isReplayed).stream()
                .filter(node -> !node.equals(test) && !accepted.contains(node))
                .map(node -> node.step)
                .toList();
        return setUp.stream()
                .max(Comparator.comparingDouble(step -> step.seconds))
                .filter(slowest ->
                        setUp.stream().mapToDouble(step -> step.seconds).sum() > MAX_SECONDS)
                .map(slowest -> new Hindrance(slowest, TOO_SLOW_TOGETHER));
    }

    private Optional<Hindrance> ownHindrance(StepNode node) {
        NotebookStep step = node.step;
        Footprint footprint = footprints.of(step);
        Optional<String> why;
        if (isTooSlow(step.seconds)) {
            why = Optional.of(TOO_SLOW);
        } else if (step instanceof PlainStep plain && plain.ending == PlainStep.Ending.CUT_SHORT) {
            why = Optional.of("was cut short");
        } else if (step instanceof PlainStep plain && !plain.problem.isEmpty()) {
            boolean infersType = plain.declares != null
                    && plain.words.contains("var")
                    && plain.problem.startsWith("incompatible types");
            why = Optional.of(
                    infersType ? "would now give its variable another type" : "no longer compiles: " + plain.problem);
        } else if (step instanceof TestStep test && test.runsOnlyOnRequest) {
            why = Optional.of("has a test that is tagged [!once]");
        } else if (place != Place.OWN_JVM_WITH_EFFECTS && footprint.hasUnguardedEffects(place.isOwnJvm())) {
            why = Optional.of("may have an effect outside the session");
        } else {
            why = step.refusalAt(node.stamp)
                    .or(() -> files.overwrittenFor(node)
                            .filter(file -> !node.touches.writesFiles())
                            .map(file -> "reads " + file + ", which has been written since"))
                    .or(() -> footprint.ids().stream()
                            .filter(id -> outline.isOfAnotherChapter(id, step.position))
                            .sorted()
                            .findFirst()
                            .map(id -> "uses " + id + ", which another chapter has replaced"));
        }
        return why.map(phrase -> new Hindrance(step, phrase));
    }
}
