package litmus.internal.result;

import java.util.List;
import litmus.result.Location;

/**
 * The code of one cell or file that coverage counts.
 *
 * @param place its file and cell
 * @param names those of a cell's definitions
 * @param lines in order, with gaps where other things stand
 */
public record CoveredSource(Location place, List<String> names, List<CoveredLine> lines, List<Method> methods) {
    /** A method or lambda. The {@code name} is as in {@code Gear.turn(int)}, and unique in its source. */
    public record Method(String name, int line, boolean hasRun) {}

    /** As in {@code cell 3} or {@code kata.ipynb, cell 3}. */
    public String title() {
        return place.sourceName() + (place.cell() > 0 && !place.file().isEmpty() ? ", cell " + place.cell() : "");
    }

    public String summary() {
        return new CoverageReport(List.of(this), List.of()).summary();
    }

    public CoverageCount lineCount() {
        return lines.stream().map(CoveredLine::asCount).reduce(CoverageCount.NONE, CoverageCount::plus);
    }

    public CoverageCount branchCount() {
        return lines.stream().map(CoveredLine::branches).reduce(CoverageCount.NONE, CoverageCount::plus);
    }
}
