package litmus.internal.assignment;

import java.util.List;
import java.util.Optional;
import litmus.internal.notebook.UnreadableFile;
import litmus.internal.session.Cell;
import litmus.internal.source.Part;
import litmus.result.Location;

/**
 * The expression that ends one of nbgrader's graded cells. If it is a number, nbgrader takes that for the cell's points. Giving
 * them all instead would be wrong without a word, so such a cell is refused.
 */
public record PartialCredit(MarkedCell cell, int line, String expression) {
    public static Optional<PartialCredit> in(MarkedCell cell) {
        if (cell.role() != NbgraderRole.TESTS || cell.has(Region.Kind.SOLUTION)) {
            return Optional.empty();
        }
        CellCode code = StudentCells.wholeCodeOf(cell.cell());
        List<Part> parts = code.magic().isPresent() ? List.of() : code.parts();
        return parts.stream()
                .reduce((earlier, later) -> later)
                .filter(last -> last.kind() == Part.Kind.EXPRESSION)
                .map(last -> new PartialCredit(
                        cell,
                        code.lineOf(last.code().start()),
                        last.code().withoutFinal(";").oneLine()));
    }

    /** Takes a value as a session shows it. */
    static boolean isNumber(String shown) {
        return shown.matches("-?\\d[\\d.E-]*");
    }

    /** For a session that shows no values: a cell that does nothing, and compiles only if the expression is a number. */
    public Cell asTypeCheck() {
        return new Cell(
                "if (false) { var value$ = " + expression + "; java.lang.Number number$ = value$; }",
                Location.inFile("the master", 1),
                Optional.empty());
    }

    public UnreadableFile refusal() {
        return cell.errorAt(
                line,
                "nbgrader would take this value for the cell's points. For partial credit, start the cell with"
                        + " %%test --points and give each TEST_CASE its [!points=…]. Otherwise put it in a variable.");
    }
}
