package litmus.internal.grade;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import litmus.internal.mutant.Mutant;
import litmus.internal.result.FailureKind;
import litmus.internal.session.SideRun;
import litmus.result.Status;

/**
 * Finds which mutants some tests kill. Runs on the unchanged solution are mixed in at places that the tests cannot know, so
 * a test that fails by chance or by the clock is found out.
 */
final class MutantHunt {
    private static final int DECOYS = 8;
    private static final Duration LEAST_LIMIT = Duration.ofSeconds(1);
    private static final int SLOWDOWN = 5;
    private static final Duration TOTAL_LIMIT = Duration.ofMinutes(5);

    private final MutantSession session;
    private final List<TestKey> tests;
    private final Duration usualLimit;
    private final long start = System.nanoTime();

    /** Either the mutants that were killed, or how the tests fared on the solution, where they did not pass. */
    record Result(List<Mutant> killed, Optional<SideRun.Outcome> onSolution) {}

    private record Turn(Mutant mutant, boolean isOn) {}

    MutantHunt(MutantSession session, List<TestKey> tests, Duration usualLimit) {
        this.session = session;
        this.tests = tests;
        this.usualLimit = usualLimit;
    }

    /** There is at least one mutant. The same seed gives the same order. */
    Result of(List<Mutant> mutants, long seed) throws IOException {
        SideRun.Outcome first = session.run(tests, usualLimit);
        if (first.result().status() != Status.PASSED) {
            return new Result(List.of(), Optional.of(first));
        }
        Random random = new Random(seed);
        List<Turn> turns = new ArrayList<>();
        mutants.forEach(mutant -> turns.add(new Turn(mutant, true)));
        random.ints(DECOYS, 0, mutants.size()).forEach(at -> turns.add(new Turn(mutants.get(at), false)));
        Collections.shuffle(turns, random);

        Duration limit =
                LEAST_LIMIT.plusMillis((long) (SLOWDOWN * 1000 * first.result().seconds()));
        while (true) {
            boolean isLast = !usualLimit.isZero() && limit.compareTo(usualLimit) >= 0;
            Result result = take(turns, isLast ? usualLimit : limit);
            // A busy machine may have been the cause. The mutants get the longer time too, or sleeping would kill them.
            if (isLast
                    || result.onSolution()
                            .filter(red -> FailureKind.TIMEOUT.occursIn(red.result()))
                            .isEmpty()) {
                return result;
            }
            limit = limit.multipliedBy(SLOWDOWN);
        }
    }

    private Result take(List<Turn> turns, Duration limit) throws IOException {
        List<Mutant> killed = new ArrayList<>();
        Deque<Turn> waiting = new ArrayDeque<>(turns);
        while (!waiting.isEmpty() && Duration.ofNanos(System.nanoTime() - start).compareTo(TOTAL_LIMIT) <= 0) {
            Turn turn = waiting.removeFirst();
            if (!turn.isOn() && killed.isEmpty()) {
                // Tests that kill nothing earn nothing anyway, so this can wait.
                if (waiting.stream().anyMatch(Turn::isOn)) {
                    waiting.addLast(turn);
                }
                continue;
            }
            SideRun.Outcome outcome = session.run(tests, limit, turn.mutant(), turn.isOn());
            if (!turn.isOn() && outcome.result().status() != Status.PASSED) {
                return new Result(List.of(), Optional.of(outcome));
            } else if (outcome.kind() != SideRun.Outcome.Kind.LEFT_OUT
                    && outcome.result().status().isRed()) {
                killed.add(turn.mutant());
            }
        }
        return new Result(killed, Optional.empty());
    }
}
