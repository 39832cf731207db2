package litmus.internal.headless;

import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import litmus.internal.notebook.Notebook;
import litmus.internal.notebook.NotebookCell;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.result.TestResult;

/** Adds cell numbers to places in a Markdown file or script, which a session knows only by their lines. */
final class CellNumbers {
    private final String file;
    private final NavigableMap<Integer, Integer> byFirstLine = new TreeMap<>();

    CellNumbers(Notebook notebook) {
        file = String.valueOf(notebook.file().getFileName());
        for (NotebookCell cell : notebook.cells()) {
            if (cell.number() > 0 && cell.start().cell() == 0) {
                byFirstLine.put(cell.start().line(), cell.number());
            }
        }
    }

    TestResult addTo(TestResult result) {
        List<Failure> failures = result.failures().stream()
                .map(failure -> failure.at(addTo(failure.location())))
                .toList();
        return new TestResult(
                addTo(result.test()),
                result.status(),
                result.reason(),
                failures,
                result.sections(),
                result.checks(),
                result.hints(),
                result.output(),
                result.seconds());
    }

    TestInfo addTo(TestInfo test) {
        return new TestInfo(test.name(), test.tags(), addTo(test.location()));
    }

    Location addTo(Location place) {
        Map.Entry<Integer, Integer> cell = place.file().equals(file) ? byFirstLine.floorEntry(place.line()) : null;
        return cell == null ? place : new Location(file, cell.getValue(), place.line());
    }
}
