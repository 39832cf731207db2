package litmus.internal.grade;

import java.util.Set;
import litmus.internal.session.Cell;

/**
 * A piece of a notebook that is evaluated by itself, so that its failure costs no more than it must.
 *
 * @param origin the index of the notebook's cell that it is from
 * @param isHidden whether any of its text is one that students must not see
 * @param standsInFor if it is given code that only makes up for what a student deleted, the names that it declares
 */
record GradingStep(Cell cell, int origin, boolean isHidden, Set<String> standsInFor) {
    String id() {
        return cell.id().orElseThrow();
    }
}
