package litmus.internal.property;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import litmus.internal.mutant.MutantSwitch;
import litmus.internal.result.FailureKind;
import litmus.internal.run.Captures;
import litmus.internal.run.Misuse;
import litmus.internal.run.RunningProperty;
import litmus.internal.run.TestRun;
import litmus.internal.stop.ControlSignal;
import litmus.internal.value.Traces;
import litmus.result.Failure;
import org.jspecify.annotations.Nullable;

/** One {@code FOR_ALL}: random cases until one fails, simpler ones until none does, and the simplest once more, to report it. */
public final class PropertySearch {
    /** The system property that {@code --seed} sets. */
    public static final String SEED = "litmus.seed";

    private static final int DISCARDS_PER_CASE = 10;
    private static final int LEAST_DISCARDS = 100;

    private final TestRun run;
    private final RunningProperty property;
    private final SplittableRandom random;
    private final String seed = System.getProperty(SEED, "");
    private final int captureMark = Captures.mark();
    private int passed;
    private int discarded;
    private @Nullable Choices running;
    private @Nullable ShrinkingThread shrinking;
    private @Nullable Example simplest;
    private boolean isShowing;
    private boolean hasFailedInSearch;

    public PropertySearch(TestRun run) {
        this.run = run;
        this.property = run.beginProperty();
        this.random = new SplittableRandom(31L * run.test().name().hashCode() + seed.hashCode() * 0x9E3779B97F4A7C15L);
    }

    /** Ends the running case, and says whether there is another. */
    public boolean next() {
        hasFailedInSearch |= property.hasFailed();
        Choices ended = running;
        running = null;
        Captures.closeTo(captureMark);
        running = ended == null ? Choices.replaying(new long[0]) : after(ended);
        Choices.setCurrent(running);
        property.beginCase();
        return running != null;
    }

    /** Takes what the case threw, and says whether it must go on to end the test. */
    public boolean threw(Throwable thrown) {
        boolean isOwnSignal =
                thrown instanceof ControlSignal && requireNonNull(running).isDiscarded();
        if (thrown instanceof Misuse || property.isTestOver() || (isShowing && !isOwnSignal)) {
            run.unwinding(thrown);
            running = null;
            return true;
        }
        if (!(thrown instanceof ControlSignal)) {
            property.fail();
        }
        return false;
    }

    /** Shows a value with any failure of the case. */
    public void capture(String label, @Nullable Object value) {
        property.capture(label, value);
    }

    public void close() {
        Choices.setCurrent(null);
        if (shrinking != null) {
            shrinking.close();
        }
        if ((hasFailedInSearch || property.hasFailed()) && property.hasSkipped()) {
            run.failHard(FailureKind.USAGE.failure(
                    "A case failed, and then SKIP ended the test. To pass over one case, use ASSUME(…).",
                    Traces.caller()));
        }
        run.endProperty();
        if (running != null) {
            throw new Misuse("This left FOR_ALL before its last case. To end one case, use continue or ASSUME(…).");
        }
    }

    private @Nullable Choices after(Choices ended) {
        if (isShowing) {
            if (!property.hasFailed()) {
                run.fail(() -> Failure.of(
                        "FOR_ALL",
                        "This case failed, and passed when it ran again. Does it rest on the clock, on chance, or on what an"
                                + " earlier case left behind?",
                        Traces.caller()));
            }
            return null;
        }
        if (property.isTestOver()) {
            return null;
        }
        Optional<Example> failing = property.hasFailed() ? Optional.of(ended.example()) : Optional.empty();
        failing.filter(example -> simplest == null || example.compareTo(simplest) < 0)
                .ifPresent(example -> simplest = example);
        if (shrinking != null) {
            shrinking.answer(failing);
        } else if (failing.isPresent()) {
            shrinking = new ShrinkingThread(failing.get());
        }
        return shrinking == null ? nextRandom(ended) : nextSimpler(shrinking);
    }

    private @Nullable Choices nextRandom(Choices ended) {
        int trials = run.test().tags().trials();
        if (!ended.isDiscarded()) {
            passed++;
        } else if (++discarded > Math.max(LEAST_DISCARDS, (long) DISCARDS_PER_CASE * trials)) {
            String message = "Only " + passed + " of " + trials + " cases ran, as " + discarded + " were discarded.";
            property.beginCase();
            run.failHard(FailureKind.USAGE
                    .failure(message, Traces.caller())
                    .withNotes(List.of(
                            "Draw values that fit, as in DRAW(Gen.ints(1, 9)), in place of ASSUME or filter.")));
            return null;
        }
        return passed < trials ? Choices.random(random) : null;
    }

    private Choices nextSimpler(ShrinkingThread thread) {
        try {
            // A slow property shows its best case so far, where it would otherwise time out.
            Optional<long[]> wanted =
                    run.clock().isPastHalf() || MutantSwitch.isInTrial() ? Optional.empty() : thread.next();
            if (wanted.isPresent()) {
                return Choices.replaying(wanted.get());
            }
        } catch (InterruptedException byTheCode) {
            // Then the best case so far is shown.
        }
        isShowing = true;
        property.startReporting(seed.isEmpty() ? List.of() : List.of("--seed " + seed));
        return Choices.replaying(requireNonNull(simplest).values());
    }
}
