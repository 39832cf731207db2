package litmus.internal.document;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import litmus.internal.result.CoverageReport;
import litmus.internal.result.CoveredLine;
import litmus.internal.result.CoveredSource;
import litmus.internal.session.Cell;
import litmus.internal.session.Page;
import litmus.result.TestInfo;

/** Gives each cell the coverage of its lines, as long as it has the text that ran. */
public final class CoverageMarks {
    private CoverageMarks() {}

    /** By the cells' ids. An old test may no longer reach its lines, and may now reach any line that is not covered. */
    public static Map<String, List<Page.CoverageMark>> of(
            CoverageReport report, Set<TestInfo> oldTests, KnownCells cells) {
        Map<String, List<Page.CoverageMark>> byCell = new HashMap<>();
        for (CoveredSource source : report.sources()) {
            cells.numbered(source.place().cell())
                    .filter(cell -> source.place().file().isEmpty() && cells.hasTextOf(cell))
                    .flatMap(Cell::id)
                    .ifPresent(id -> byCell.put(
                            id,
                            source.lines().stream()
                                    .filter(line -> line.state() != CoveredLine.State.EMPTY)
                                    .map(line -> new Page.CoverageMark(
                                            line,
                                            line.state() == CoveredLine.State.COVERED
                                                    ? line.tests().stream().anyMatch(oldTests::contains)
                                                    : !oldTests.isEmpty()))
                                    .toList()));
        }
        return byCell;
    }
}
