package litmus.internal.tspec;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import litmus.internal.tspec.syntax.Scenario;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import org.jspecify.annotations.Nullable;

/**
 * Runs the specs of one file or notebook in its folder. It takes the folder's turn when a test first runs, and keeps
 * it until {@link #endTurn} or {@link #close}. Tests run one at a time.
 */
public final class SpecRunner implements AutoCloseable {
    /** The type of the failure that a test gets when its folder could not be prepared. */
    public static final String SETUP = "setup";

    private final CommandSettings settings;
    private final Runnable waiting;
    private final AtomicReference<@Nullable FolderLock> turn = new AtomicReference<>();
    private final Set<Scenario> ranSinceEmptied = Collections.newSetFromMap(new IdentityHashMap<>());
    private Optional<Spec> lastLeader = Optional.empty();
    private Optional<Spec> emptiedFor = Optional.empty();

    /**
     * A spec that this runner was given.
     *
     * @param leader the nearest spec, itself or before it, that empties {@code .side_effects}; empty if there is none
     */
    record Batch(Spec spec, Optional<Spec> leader) {}

    public SpecRunner(CommandSettings settings) {
        this(settings, () -> {});
    }

    /** Calls {@code waiting} when another run has the folder's turn. */
    public SpecRunner(CommandSettings settings, Runnable waiting) {
        this.settings = settings;
        this.waiting = waiting;
    }

    /**
     * The spec's tests, of which none has run yet. {@code .side_effects} is emptied before the first of them that
     * runs, and again whenever the spec starts over.
     *
     * @param keep to carry on from the spec given before this one instead
     */
    public List<CommandTest> tests(Spec spec, boolean keep) {
        Batch batch = batch(spec, keep);
        return spec.scenarios().stream()
                .map(scenario -> new CommandTest(this, batch, scenario))
                .toList();
    }

    /**
     * Runs every command, and gives the spec's source with the expectations that did not hold rewritten.
     *
     * @param isCell whether the source must stay text
     */
    public Recording record(Spec spec, boolean keep, boolean isCell) throws InterruptedException {
        Batch batch = batch(spec, keep);
        SpecRecorder recorder = new SpecRecorder(spec, isCell);
        List<TestResult> results = new ArrayList<>();
        for (Scenario scenario : spec.scenarios()) {
            int earlier = recorder.editCount();
            TestResult result = run(batch, scenario, recorder);
            boolean rewritten = result.status() != Status.ERROR && recorder.editCount() > earlier;
            results.add(rewritten ? result.withVerdict(Status.FAILED, "recorded") : result);
        }
        return new Recording(results, recorder.recorded());
    }

    /** Takes the folder's turn now, as before a notebook's other cells write there. */
    public void takeTurn() throws IOException, InterruptedException {
        if (turn.get() == null) {
            turn.set(FolderLock.take(settings.folder(), waiting));
        }
    }

    /**
     * Empties {@code .side_effects} for the last spec given, now and not at its first test. If none of its tests is
     * selected, what a notebook's next cells write there then lasts. A failure is left for the tests to report.
     */
    public void emptyNow() throws InterruptedException {
        try {
            takeTurn();
            emptyFor(lastLeader);
        } catch (IOException | UncheckedIOException triedAgain) {
            emptiedFor = Optional.empty();
        }
    }

    /** Lets other runs use the folder, until a test runs again. */
    public void endTurn() {
        FolderLock held = turn.getAndSet(null);
        if (held != null) {
            held.end();
        }
    }

    @Override
    public void close() {
        endTurn();
    }

    TestResult run(Batch batch, Scenario scenario, @Nullable SpecRecorder recorder) throws InterruptedException {
        try {
            takeTurn();
            prepare(batch, scenario);
        } catch (IOException | UncheckedIOException e) {
            String message = "could not prepare " + SideEffects.NAME + ": " + describe(e);
            return TestResult.error(
                    scenario.info(),
                    List.of(Failure.of(SETUP, message, scenario.info().location())));
        }
        return new ScenarioRun(batch.spec(), scenario, settings, recorder).run();
    }

    static String describe(Exception e) {
        if (e instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        return e instanceof NoSuchFileException missing
                ? missing.getFile() + " does not exist"
                : String.valueOf(e.getMessage());
    }

    private Batch batch(Spec spec, boolean keep) {
        if (!keep) {
            lastLeader = Optional.of(spec);
        }
        return new Batch(spec, lastLeader);
    }

    /** A spec that keeps the folder still empties it for a leader that was left out, or it would see an old run's files. */
    private void prepare(Batch batch, Scenario scenario) throws IOException {
        boolean leads = batch.leader().equals(Optional.of(batch.spec()));
        boolean startsOver = leads && ranSinceEmptied.contains(scenario);
        if (batch.leader().isPresent() && (startsOver || !batch.leader().equals(emptiedFor))) {
            emptyFor(batch.leader());
        } else {
            SideEffects.keep(settings.folder());
        }
        ranSinceEmptied.add(scenario);
    }

    private void emptyFor(Optional<Spec> leader) throws IOException {
        emptiedFor = Optional.empty();
        SideEffects.empty(settings.folder());
        emptiedFor = leader;
        ranSinceEmptied.clear();
    }
}
