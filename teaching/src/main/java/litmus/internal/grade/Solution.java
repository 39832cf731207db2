package litmus.internal.grade;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.assignment.Master;
import litmus.internal.assignment.Region;
import litmus.internal.mutant.Mutant;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.result.Location;

/**
 * The master's own code, as it runs under the tests that students write.
 *
 * @param cells each under a name of its own, which no cell of a student's has
 * @param names all that they declare
 * @param handedOut those of the names that students know from the handout
 * @param words all that their code mentions, which no helper of a student's may take over
 */
record Solution(List<Cell> cells, Set<String> names, Set<String> handedOut, Set<String> words) {
    private static final Pattern WORD = Pattern.compile("\\p{javaJavaIdentifierStart}\\p{javaJavaIdentifierPart}*");

    static Solution of(Master master, MasterTests tests, SubmissionCode mastersCode, Set<String> provided) {
        List<String> texts = new ArrayList<>();
        tests.imports().forEach(text -> texts.add("import " + text + ";"));
        mastersCode.steps().forEach(step -> texts.add(step.cell().text()));
        List<Cell> cells = IntStream.range(0, texts.size())
                .mapToObj(at -> new Cell(texts.get(at), Location.inFile("the solution " + at, 1), Optional.empty()))
                .toList();
        Set<String> handedOut =
                wordsOf(master.cellsWithout(Region.Kind.SOLUTION).stream().map(NotebookCell::source));
        handedOut.retainAll(provided);
        return new Solution(cells, Set.copyOf(provided), handedOut, wordsOf(texts.stream()));
    }

    /** The same, for the master's own tests, which know all of it. */
    Solution allKnown() {
        return new Solution(cells, names, names, Set.of());
    }

    /** Whether the solution's declaration is used in place of this one of a student's. */
    boolean supplies(Part part, boolean isInTestCell) {
        // A stub's signature may name a type that nothing else in the handout does.
        return !Collections.disjoint(
                part.declaredNames(), part.kind() == Part.Kind.TYPE && !isInTestCell ? names : handedOut);
    }

    /** The cell that holds a mutant, as it is. Empty if the mutant is in a file that the solution loads. */
    Optional<Cell> cellOf(Mutant mutant) {
        // A cell that is declared again once the tests have begun gets "./" before its name.
        return cells.stream()
                .filter(cell -> mutant.location().file().endsWith(cell.start().file()))
                .findFirst();
    }

    private static Set<String> wordsOf(Stream<String> texts) {
        return texts.flatMap(text -> WORD.matcher(text).results())
                .map(MatchResult::group)
                .collect(Collectors.toCollection(HashSet::new));
    }
}
