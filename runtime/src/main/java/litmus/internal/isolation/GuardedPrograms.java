package litmus.internal.isolation;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import java.util.stream.Stream;
import litmus.internal.process.Reaper;
import org.jspecify.annotations.Nullable;

/**
 * The other programs of a graded session. Any of them may be the student's, and no guard runs inside them. So while one
 * may be running, the only hidden files that exist are those that it was given.
 */
public final class GuardedPrograms {
    /** A listing can miss a process that starts another and ends meanwhile. */
    private static final int EMPTY_ROUNDS = 20;

    private static final int POLLS = 50;
    private static final Duration POLL = Duration.ofMillis(10);

    private final GuardedData data;
    private final Permits permits;
    private final boolean isInSandbox;
    private final Set<ProcessHandle> ofLitmus;
    private volatile @Nullable ProcessHandle shell;

    /** {@code isInSandbox} says that the session has a process table of its own. */
    public GuardedPrograms(GuardedData data, Permits permits, boolean isInSandbox) {
        this.data = data;
        this.permits = permits;
        this.isInSandbox = isInSandbox;
        this.ofLitmus = isInSandbox ? ProcessHandle.allProcesses().collect(toSet()) : Set.of();
    }

    /** For a command of the master's that the host is about to run. */
    public void beforeCommand(String command, Optional<ProcessHandle> itsShell) {
        itsShell.ifPresent(given -> shell = given);
        // What an earlier command left running could watch this one, or answer for it.
        if (!permits.has(Permits.LEAVE_PROGRAMS) && areAnyLeft() && !permits.ask(Permits.LEAVE_PROGRAMS)) {
            endAll();
        }
        give(command, place -> true);
    }

    /** Call this before any program starts. It may read what the command names and {@code mayRead} allows. */
    public void give(String command, Predicate<Path> mayRead) {
        showOnly(place -> NamedFiles.isGiven(place, command) && mayRead.test(place));
    }

    /** Brings back all hidden files. */
    public void showAll() {
        showOnly(place -> true);
    }

    boolean isCommandTestRunning() {
        ProcessHandle latest = shell;
        return latest != null && latest.isAlive();
    }

    /** A program that keeps starting others makes this go on until the grader ends the session. */
    public void endAll() {
        // One that has been killed stays in the table until its parent asks.
        Set<ProcessHandle> killed = new HashSet<>();
        for (int emptyRounds = 0; emptyRounds < EMPTY_ROUNDS; ) {
            List<ProcessHandle> left = running().filter(killed::add).toList();
            left.forEach(ProcessHandle::destroyForcibly);
            emptyRounds = left.isEmpty() ? emptyRounds + 1 : 0;
        }
    }

    /** Those of the last test may have been killed a moment ago. */
    private boolean areAnyLeft() {
        for (int poll = 0; running().findAny().isPresent(); poll++) {
            if (poll == POLLS) {
                return true;
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return false;
    }

    private void showOnly(Predicate<Path> isShown) {
        try {
            data.showOnly(isShown, this::endAll);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Stream<ProcessHandle> running() {
        return (isInSandbox
                        ? ProcessHandle.allProcesses()
                        : ProcessHandle.current().descendants())
                .filter(process -> !ofLitmus.contains(process) && !process.equals(shell) && !Reaper.isOwn(process));
    }
}
