package litmus.internal.grade;

import java.util.Set;
import litmus.internal.session.Cell;

/**
 * A piece of a notebook that is evaluated by itself, so that its failure does not stop the rest.
 *
 * @param origin the index of the notebook's cell that it is from
 * @param isHidden whether it holds any text that students must not see
 * @param standsInFor for given code that runs only if the student has deleted their copy, the names that it declares;
 *     otherwise empty
 */
record GradingStep(Cell cell, int origin, boolean isHidden, Set<String> standsInFor) {
    String id() {
        return cell.id().orElseThrow();
    }
}
