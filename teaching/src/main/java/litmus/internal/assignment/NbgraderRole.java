package litmus.internal.assignment;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Optional;
import litmus.internal.notebook.NotebookCell;

/** What nbgrader's metadata makes of a cell. A cell without any is {@link #PLAIN}. */
public enum NbgraderRole {
    PLAIN,
    /** "Read-only": a student's changes to it do not count. */
    LOCKED,
    /** "Autograded answer". */
    SOLUTION,
    /** "Autograder tests": code that earns the cell's points if it runs without error. */
    TESTS,
    /** "Manually graded answer". */
    MANUAL,
    /** "Manually graded task": it has points, and students answer in cells of their own. */
    TASK;

    public static NbgraderRole of(NotebookCell cell) {
        JsonNode fields = fieldsOf(cell);
        boolean isGraded = fields.path("grade").asBoolean();
        if (fields.path("task").asBoolean()) {
            return TASK;
        } else if (fields.path("solution").asBoolean()) {
            return isGraded ? MANUAL : SOLUTION;
        } else if (isGraded) {
            return cell.isCode() ? TESTS : TASK;
        }
        return fields.path("locked").asBoolean() ? LOCKED : PLAIN;
    }

    /** Its {@code grade_id}, or "". */
    public static String idOf(NotebookCell cell) {
        return fieldsOf(cell).path("grade_id").asText("");
    }

    /** Empty unless they are given as a number from 0 to a billion. */
    public static Optional<BigDecimal> pointsOf(NotebookCell cell) {
        // A notebook's fractions are kept as they are spelt, and not as numbers.
        return Optional.of(fieldsOf(cell).path("points").toString().replace("\"", ""))
                .filter(text -> text.matches("\\d{1,9}(\\.\\d{1,20})?"))
                .map(BigDecimal::new);
    }

    private static JsonNode fieldsOf(NotebookCell cell) {
        return cell.json().at("/metadata/nbgrader");
    }
}
