package litmus.internal.tspec.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import litmus.result.Failure;
import litmus.result.Location;

/** What is wrong with a spec. Parsing goes on after a mistake, so that one run names them all. */
final class SpecProblems {
    private static final int KEPT = 1_000;

    private final Location start;
    private final List<Failure> found = new ArrayList<>();
    private final List<ByteEdit> fixes = new ArrayList<>();

    SpecProblems(Location start) {
        this.start = start;
    }

    void add(int line, String message, String... notes) {
        if (found.size() < KEPT) {
            found.add(Failure.of("syntax", message, start.plusLines(line)).withNotes(List.of(notes)));
        }
    }

    void addFix(ByteEdit fix) {
        fixes.add(fix);
    }

    boolean isEmpty() {
        return found.isEmpty();
    }

    List<ByteEdit> fixes() {
        return fixes;
    }

    List<Failure> inOrder() {
        return found.stream()
                .sorted(Comparator.comparingInt(problem -> problem.location().line()))
                .toList();
    }
}
