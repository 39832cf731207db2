package litmus.export.subject;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.journal.Fact;
import litmus.journal.Journal;
import litmus.journal.ReplayRecord;
import litmus.journal.TestRecord;
import litmus.notebook.NotebookCell;
import litmus.result.Location;
import litmus.session.Cell;
import litmus.session.MagicCall;
import litmus.session.SessionOptions;
import litmus.tspec.Spec;
import litmus.tspec.SpecException;

/**
 * A notebook that has run, a live session, or a {@code .tspec} file.
 *
 * @param name the file's, for messages and for the names of the package and classes
 * @param cells the file's, for their prose and tags; none where there is no file
 * @param classPath all that the session had, however it got there
 * @param spec the text of a {@code .tspec} file
 */
public record Subject(
        String name,
        List<NotebookCell> cells,
        List<Journal.Dated> journal,
        SessionOptions options,
        List<Path> classPath,
        DataFiles data,
        Optional<byte[]> spec) {

    /** A {@code .tspec} file, told as a session with one cell. Its commands need not run to be exported. */
    public static Subject ofSpec(String name, byte[] text, SessionOptions options, DataFiles data)
            throws SpecException {
        Location start = Location.inFile(name, 0);
        Journal journal = new Journal();
        journal.add(new Fact.CellBegan(new Cell("", start.plusLines(1), Optional.empty()), 0));
        journal.add(new Fact.Called(new MagicCall("%%tspec", "", "", start), 0));
        List<TestRecord> tests = new ArrayList<>();
        Spec.parse(text, start.plusLines(1))
                .tests()
                .forEach(info -> tests.add(new TestRecord(
                        info,
                        Optional.empty(),
                        List.of(),
                        journal.now(),
                        1,
                        List.of(),
                        Set.of(),
                        Set.of(),
                        Optional.empty(),
                        false)));
        return new Subject(
                name,
                List.of(),
                journal.endingIn(new Fact.Closed(tests, ReplayRecord.NONE)),
                options,
                List.of(),
                data,
                Optional.of(text));
    }

    /** Whether somebody ran the cells by hand, in any order, and has seen their errors. */
    public boolean isLive() {
        return options.audience() != SessionOptions.Audience.HEADLESS;
    }

    public boolean mayFail(Cell cell) {
        return isLive()
                || cells.isEmpty()
                || cells.stream()
                        .anyMatch(each -> each.mayFail() && each.toCell().equals(cell));
    }
}
