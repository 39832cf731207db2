package litmus.internal.headless;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.fork.Playback;
import litmus.internal.result.FailureKind;
import litmus.internal.suite.LateFailures;
import litmus.result.Failure;
import litmus.result.Status;
import litmus.result.TestResult;
import litmus.session.CellError;

/**
 * What goes wrong in a forked test's JVM outside the test: the JVM ends, or a check fails in plain code. The test gets the blame,
 * unless the same goes wrong in the run that has no tests.
 */
final class OutsideFailures {
    private static final String NOTE = "This happened outside the test, but only in the JVM that ran it.";

    private final List<CellTranscript> plainCells;
    /** Holds true if the plain run crashed, and false if a check failed in it. */
    private final Set<Boolean> ofPlainRun;

    OutsideFailures(List<CellTranscript> plainCells, List<TestResult> plainResults) {
        this.plainCells = plainCells;
        ofPlainRun = in(plainCells, plainResults).stream()
                .map(FailureKind.CRASH::matches)
                .collect(toSet());
    }

    /** Those of a session that has ended. */
    static List<Failure> in(List<CellTranscript> cells, List<TestResult> results) {
        List<Failure> found = new ArrayList<>();
        for (CellTranscript cell : cells) {
            for (CellError error :
                    cell.error().filter(any -> !cell.cell().mayFail()).stream().toList()) {
                if (error.kind() == CellError.Kind.EXIT) {
                    found.add(FailureKind.CRASH.failure(error.message(), error.location()));
                } else if (error.kind() == CellError.Kind.CHECK) {
                    found.addAll(cell.failure().orElseThrow().failures());
                }
            }
        }
        results.stream()
                .filter(result -> result.name().equals(LateFailures.NO_TEST))
                .forEach(result -> found.addAll(result.failures()));
        return found;
    }

    List<Failure> in(Playback.Outcome played) {
        return played.outside().stream()
                .filter(each -> each.cell() < 1
                        || !plainCells.get(each.cell() - 1).cell().mayFail())
                .map(Playback.OutsideFailure::failure)
                .toList();
    }

    TestResult blame(TestResult result, List<Failure> failures) {
        TestResult blamed = result;
        for (Failure failure : failures) {
            boolean isCrash = FailureKind.CRASH.matches(failure);
            if (!ofPlainRun.contains(isCrash)) {
                blamed = blamed.plus(failure.withNotes(
                        Stream.concat(failure.notes().stream(), Stream.of(NOTE)).toList()));
                blamed = isCrash ? blamed.withVerdict(Status.ERROR, "") : blamed;
            }
        }
        return blamed;
    }
}
