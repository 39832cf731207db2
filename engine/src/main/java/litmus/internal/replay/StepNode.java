package litmus.internal.replay;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import litmus.internal.compile.StateUse;
import litmus.internal.definition.Reach;
import org.jspecify.annotations.Nullable;

/** One run of a step in a {@link StateModel}, and the earlier runs that it rests on. Compare by identity. */
final class StepNode {
    final NotebookStep step;
    /** Equal for two runs that find the same state and run the same code. */
    final long stamp;

    final Touches touches;
    /** Whether it may assign a variable or change an object. */
    final boolean changesState;

    List<Input> inputs = List.of();
    /**
     * Equal for two runs that find the same in the static fields of libraries, and whose inputs did. It is apart from the
     * {@link #stamp}, so that one more call of a library does not make every test below it due.
     */
    long libraryStamp;
    /** The last run that uses the state of libraries, of this one and those that it rests on. */
    @Nullable
    StepNode lastLibraryUser;
    /** The last such run before this one, whether or not this one rests on it. */
    @Nullable
    StepNode earlierLibraryUser;

    /** Only in the user's session: the moments of the plain steps that its inputs came from, directly or through tests. */
    Set<Long> sourceMoments = Set.of();

    /** The files that it may use, by literals in its code and by its variables. */
    Set<String> fileNames = Set.of();
    /** Those without their folders, as one step may give a folder that another leaves to a variable. */
    Set<String> bareFileNames = Set.of();

    /** For each of those files, the last earlier test that may write it. */
    List<StepNode> fileWriters = List.of();

    /** Its turn among the nodes of its model. */
    int index;
    /** The node whose turn is before this one's. */
    @Nullable
    StepNode previous;

    /** The last test before it that a filter has left out. */
    @Nullable
    StepNode earlierLeftOut;

    /** The position at which it runs, which is later than its own for a test that waits for a variable. */
    long place;
    /** What it and all that it rests on have in common. */
    Ancestry ancestry = Ancestry.NONE;

    /**
     * A piece of state that a step finds.
     *
     * @param key a {@link Variable} or a {@link Touches.Statics}
     * @param isObject whether this is the state of an object, rather than which value a variable holds
     * @param from the last run that changed it; null if none has
     */
    record Input(Object key, boolean isObject, @Nullable StepNode from, boolean isJdkValue) {
        long stamp() {
            return from == null ? 0 : from.stamp;
        }

        boolean isBuiltIn() {
            return key instanceof Variable variable && variable.isBuiltIn();
        }

        long libraryStamp() {
            return from == null ? 0 : from.libraryStamp;
        }
    }

    /**
     * Facts that pass from a step to every step that rests on it.
     *
     * @param redeclarable the variables whose later declarations count, as a method or a class reads them
     * @param outdatedWriters the steps that wrote files with other code or values than they would today
     */
    record Ancestry(
            Set<Variable> redeclarable,
            Optional<Reach.Obstacle> obstacle,
            Set<StepNode> outdatedWriters,
            boolean setUpReadsFiles,
            boolean usesLibraries,
            boolean needsOwnJvm) {
        static final Ancestry NONE = new Ancestry(Set.of(), Optional.empty(), Set.of(), false, false, false);

        Ancestry plus(Ancestry other) {
            return new Ancestry(
                    StateUse.union(redeclarable, other.redeclarable),
                    obstacle.or(other::obstacle),
                    StateUse.union(outdatedWriters, other.outdatedWriters),
                    setUpReadsFiles || other.setUpReadsFiles,
                    usesLibraries || other.usesLibraries,
                    needsOwnJvm || other.needsOwnJvm);
        }
    }

    StepNode(NotebookStep step, long stamp, Touches touches, boolean changesState) {
        this.step = step;
        this.stamp = stamp;
        this.touches = touches;
        this.changesState = changesState;
    }

    boolean isLeftOut() {
        return step instanceof TestStep test && test.role == TestStep.Role.LEFT_OUT;
    }

    /** {@link #fileNames}, with the files that its step has been seen to use. */
    Set<String> knownFiles() {
        return StateUse.union(fileNames, step.usedFiles);
    }

    /** The last other run that may have left something in a library for this one or its set-up. */
    @Nullable
    StepNode otherLibraryUser() {
        return equals(lastLibraryUser) ? earlierLibraryUser : lastLibraryUser;
    }

    /** All such runs, in their turns, that come after the last one which is not wanted. */
    List<StepNode> libraryUsers(Predicate<StepNode> isWanted) {
        List<StepNode> users = new ArrayList<>();
        for (StepNode user = otherLibraryUser(); user != null && isWanted.test(user); user = user.earlierLibraryUser) {
            users.add(user);
        }
        Collections.reverse(users);
        return users;
    }

    /** These nodes and all that they rest on through the inputs that {@code follows} accepts, in their turns. */
    static List<StepNode> withAncestors(Collection<StepNode> nodes, Predicate<Input> follows) {
        Set<StepNode> found = new HashSet<>(nodes);
        for (Deque<StepNode> open = new ArrayDeque<>(found); !open.isEmpty(); ) {
            for (Input input : open.pop().inputs) {
                if (input.from() != null && follows.test(input) && found.add(input.from())) {
                    open.add(input.from());
                }
            }
        }
        return found.stream()
                .sorted(Comparator.comparingInt(node -> node.index))
                .toList();
    }
}
