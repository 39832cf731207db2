package litmus.internal.repair;

import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.result.FailureKind;
import litmus.internal.source.Problem;
import litmus.internal.source.Source;
import litmus.result.Checks;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;

/** The compile errors of one submission, and which of them each stub and each missing declaration stands for. */
public final class BrokenCode {
    private static final int FEW_ERRORS = 4;

    private final Set<CellError> errors = new LinkedHashSet<>();
    private final Map<Location, Set<CellError>> byStub = new HashMap<>();
    private final Map<String, Set<CellError>> byLostName = new HashMap<>();

    /** A copy, to which the errors of one run can be added. */
    public BrokenCode copy() {
        BrokenCode copy = new BrokenCode();
        copy.errors.addAll(errors);
        byStub.forEach((location, causes) -> copy.byStub.put(location, new LinkedHashSet<>(causes)));
        byLostName.forEach((name, causes) -> copy.byLostName.put(name, new LinkedHashSet<>(causes)));
        return copy;
    }

    /** In the order in which they were found. */
    public List<CellError> errors() {
        return List.copyOf(errors);
    }

    /** Notes that these names are not declared, because of an error that is reported elsewhere. */
    public void addLoss(Collection<String> names, CellError cause) {
        names.forEach(name ->
                byLostName.computeIfAbsent(name, key -> new LinkedHashSet<>()).add(cause));
    }

    /** Notes that code which declares these names cannot compile if it uses a name that is lost. */
    public void addDependence(Collection<String> names, Set<String> uses) {
        uses.stream().flatMap(name -> causesOfLoss(name).stream()).toList().forEach(cause -> addLoss(names, cause));
    }

    /** Whether a test or a cell failed at this place because it reached what stands in for broken code. */
    public boolean hasStubAt(Location location) {
        return byStub.containsKey(location);
    }

    /**
     * As {@link #explain(TestResult)}, for a result of which the student may see only {@code shown}. Code could choose
     * among many errors by a hidden value, and so give that value away, so a hidden test names one only if there are few.
     */
    public TestResult explain(TestResult shown, TestResult whole) {
        TestResult explained = explain(shown);
        TestResult explainedWhole = explain(whole);
        if (!explained.equals(shown) || explainedWhole.equals(whole)) {
            return explained;
        }
        List<Failure> own = errors.stream().map(BrokenCode::asFailure).toList();
        List<Failure> named = explainedWhole.failures().stream()
                .filter(failure -> own.size() <= FEW_ERRORS && own.contains(failure))
                .limit(1)
                .toList();
        return new TestResult(
                shown.test(),
                Status.ERROR,
                named.isEmpty() ? "It reaches code that does not compile." : "",
                named,
                List.of(),
                Checks.NONE,
                shown.hints(),
                "",
                0);
    }

    /** The result with the compile errors that caused it, in the place of "not written yet" or beside "needs class C". */
    public TestResult explain(TestResult result) {
        Set<Failure> failures = new LinkedHashSet<>();
        for (Failure failure : result.failures()) {
            List<CellError> causes = failure.type().equals("TODO") ? causesAt(failure.location()) : List.of();
            if (causes.isEmpty()) {
                failures.add(failure);
            }
            causes.forEach(cause -> failures.add(asFailure(cause)));
        }
        Stream.concat(
                        Stream.of(result.reason()),
                        result.failures().stream()
                                .filter(FailureKind.COMPILE::matches)
                                .map(Failure::message))
                .flatMap(text -> Stream.of(text.replaceAll("\\([^)]*\\)", "").split("\\P{javaJavaIdentifierPart}+")))
                .flatMap(word -> causesOfLoss(word).stream())
                .forEach(cause -> failures.add(asFailure(cause)));
        // A test waits for a variable whose initial value reached a stub, and its reason ends with that place.
        List<Location> inSetUp = byStub.keySet().stream()
                .filter(stub -> result.reason().endsWith("see " + stub))
                .toList();
        inSetUp.forEach(stub -> causesAt(stub).forEach(cause -> failures.add(asFailure(cause))));
        return List.copyOf(failures).equals(result.failures())
                ? result
                : new TestResult(
                        result.test(),
                        Status.ERROR,
                        inSetUp.isEmpty() ? result.reason() : "",
                        List.copyOf(failures),
                        result.sections(),
                        new Checks(result.checks().passed(), failures.size()),
                        result.hints(),
                        result.output(),
                        result.seconds());
    }

    /** Reports a problem to the student, and gives it as the cause of a replacement. */
    List<CellError> add(Problem problem) {
        CellError error = Problem.failure(List.of(problem)).error();
        errors.add(error);
        return List.of(error);
    }

    void add(Replacement replacement, Source source, List<CellError> causes) {
        replacement
                .stubLocation(source)
                .ifPresent(location -> byStub.computeIfAbsent(location, key -> new LinkedHashSet<>())
                        .addAll(causes));
        causes.forEach(cause -> addLoss(replacement.lostNames(), cause));
    }

    List<CellError> causesAt(Location stub) {
        return List.copyOf(byStub.getOrDefault(stub, Set.of()));
    }

    List<CellError> causesOfLoss(String name) {
        return List.copyOf(byLostName.getOrDefault(name, Set.of()));
    }

    /** An error's details are its place, which a failure shows by itself, two lines for its caret, and then the advice. */
    private static Failure asFailure(CellError error) {
        List<String> details = error.details().stream()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .toList();
        int caretEnd = Math.min(2, details.size());
        return FailureKind.COMPILE
                .failure(error.message(), error.location())
                .withTrace(details.subList(0, caretEnd))
                .withNotes(details.subList(caretEnd, details.size()));
    }
}
