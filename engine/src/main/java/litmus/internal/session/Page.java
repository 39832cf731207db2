package litmus.internal.session;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.result.CoveredLine;
import litmus.result.Location;
import litmus.result.Row;
import litmus.result.Summary;

/**
 * What a notebook's page should show.
 *
 * @param cells those that have run, by their ids
 * @param current counts the verdicts that hold
 * @param old counts the tests that are stale, in doubt or not yet run
 */
public record Page(Map<String, CellView> cells, Summary current, int old) {
    /** The {@code number} is the one by which messages name the cell. */
    public record CellView(int number, Optional<TableView> table, List<Mark> marks, List<CoverageMark> coverage) {}

    /**
     * A cell's table, and what is in doubt about it.
     *
     * @param doubts by the index of the row
     * @param remark why rows may be missing; otherwise empty
     */
    public record TableView(TableContent content, Map<Integer, Doubt> doubts, String remark) {}

    /**
     * What a cell's table holds.
     *
     * @param headings the displays that stand above it and are made from its rows, such as a points bar
     * @param isUpdated whether the rows have changed since the cell ran
     */
    public record TableContent(Location cell, List<Row> rows, List<Map<String, String>> headings, boolean isUpdated) {}

    /** A line that has a check which has passed or failed. */
    public record Mark(int line, boolean passed, boolean isOld) {}

    /** A line of a definition, and what the tests run of it. It is old if a test that may matter to it is. */
    public record CoverageMark(CoveredLine line, boolean isOld) {}
}
