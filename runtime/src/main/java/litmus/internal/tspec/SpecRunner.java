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
 * Runs the specs of one file or notebook in its folder. It locks the folder when a test first runs, and holds the lock
 * until {@link #unlockFolder} or {@link #close}. Tests run one at a time.
 */
public final class SpecRunner implements AutoCloseable {
    /** The type of the failure that a test gets when its folder could not be prepared. */
    public static final String SETUP = "setup";

    private final CommandSettings settings;
    private final Runnable waiting;
    private final AtomicReference<@Nullable FolderLock> folderLock = new AtomicReference<>();
    private final Set<Scenario> ranSinceEmptied = Collections.newSetFromMap(new IdentityHashMap<>());
    private Optional<Spec> lastEmptyingSpec = Optional.empty();
    private Optional<Spec> emptiedFor = Optional.empty();

    /**
     * A spec that this runner was given.
     *
     * @param emptyingSpec the nearest spec, itself or before it, that empties {@code .side_effects}; empty if there is none
     */
    record RegisteredSpec(Spec spec, Optional<Spec> emptyingSpec) {}

    public SpecRunner(CommandSettings settings) {
        this(settings, () -> {});
    }

    /** Calls {@code waiting} when another run holds the folder's lock. */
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
        RegisteredSpec registered = register(spec, keep);
        return spec.scenarios().stream()
                .map(scenario -> new CommandTest(this, registered, scenario))
                .toList();
    }

    /**
     * Runs every command, and gives the spec's source with the expectations that did not hold rewritten.
     *
     * @param isCell whether the source must stay text
     */
    public Recording record(Spec spec, boolean keep, boolean isCell) throws InterruptedException {
        RegisteredSpec registered = register(spec, keep);
        SpecRecorder recorder = new SpecRecorder(spec, isCell);
        List<TestResult> results = new ArrayList<>();
        for (Scenario scenario : spec.scenarios()) {
            int earlier = recorder.editCount();
            TestResult result = run(registered, scenario, recorder);
            boolean rewritten = result.status() != Status.ERROR && recorder.editCount() > earlier;
            results.add(rewritten ? result.withVerdict(Status.FAILED, "recorded") : result);
        }
        return new Recording(results, recorder.recorded());
    }

    /** Locks the folder now, for example before a notebook's other cells write there. */
    public void lockFolder() throws IOException, InterruptedException {
        if (folderLock.get() == null) {
            folderLock.set(FolderLock.take(settings.folder(), waiting));
        }
    }

    /**
     * Empties {@code .side_effects} for the last spec given, without waiting for its first test. Files that the next
     * cells write there then survive. If this fails, the tests try again and report it.
     */
    public void emptyNow() throws InterruptedException {
        try {
            lockFolder();
            emptyFor(lastEmptyingSpec);
        } catch (IOException | UncheckedIOException triedAgain) {
            emptiedFor = Optional.empty();
        }
    }

    /** Lets other runs use the folder, until a test runs again. */
    public void unlockFolder() {
        FolderLock held = folderLock.getAndSet(null);
        if (held != null) {
            held.end();
        }
    }

    @Override
    public void close() {
        unlockFolder();
    }

    TestResult run(RegisteredSpec registered, Scenario scenario, @Nullable SpecRecorder recorder)
            throws InterruptedException {
        try {
            lockFolder();
            prepare(registered, scenario);
        } catch (IOException | UncheckedIOException e) {
            String message = "could not prepare " + SideEffects.NAME + ": " + describe(e);
            return TestResult.error(
                    scenario.info(),
                    List.of(Failure.of(SETUP, message, scenario.info().location())));
        }
        return new ScenarioRun(registered.spec(), scenario, settings, recorder).run();
    }

    static String describe(Exception e) {
        if (e instanceof AccessDeniedException denied) {
            return "permission denied for " + denied.getFile();
        }
        return e instanceof NoSuchFileException missing
                ? missing.getFile() + " does not exist"
                : String.valueOf(e.getMessage());
    }

    private RegisteredSpec register(Spec spec, boolean keep) {
        if (!keep) {
            lastEmptyingSpec = Optional.of(spec);
        }
        return new RegisteredSpec(spec, lastEmptyingSpec);
    }

    /**
     * Empties {@code .side_effects} if it is due. A {@code --keep} spec also empties it if the spec that it continues
     * did not run, or it would see an old run's files.
     */
    private void prepare(RegisteredSpec registered, Scenario scenario) throws IOException {
        boolean emptiesFolder = registered.emptyingSpec().equals(Optional.of(registered.spec()));
        boolean startsOver = emptiesFolder && ranSinceEmptied.contains(scenario);
        if (registered.emptyingSpec().isPresent()
                && (startsOver || !registered.emptyingSpec().equals(emptiedFor))) {
            emptyFor(registered.emptyingSpec());
        } else {
            SideEffects.keep(settings.folder());
        }
        ranSinceEmptied.add(scenario);
    }

    private void emptyFor(Optional<Spec> emptyingSpec) throws IOException {
        emptiedFor = Optional.empty();
        SideEffects.empty(settings.folder());
        emptiedFor = emptyingSpec;
        ranSinceEmptied.clear();
    }
}
