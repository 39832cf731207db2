package litmus.internal.export.input;

import static java.util.stream.Collectors.toSet;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import litmus.internal.compile.Usage;
import litmus.internal.journal.Journal;
import litmus.internal.journal.JournalEntry;
import litmus.internal.journal.ReplayRecord;
import litmus.internal.journal.TestRecord;
import litmus.internal.notebook.NotebookCell;
import litmus.internal.project.ProjectModel;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.internal.setup.SessionCells;
import litmus.internal.tspec.Spec;
import litmus.internal.tspec.SpecException;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.session.SessionOptions;

/**
 * A notebook that has run, a live session, or a {@code .tspec} file.
 *
 * @param name the file's, for messages and for the names of the package and classes
 * @param cells the file's, for their prose and tags; none where there is no file
 * @param classPath all that the session had, however it got there
 * @param project the one that {@code %project} opened
 * @param spec the text of a {@code .tspec} file
 */
public record ExportInput(
        String name,
        List<NotebookCell> cells,
        List<Journal.Dated> journal,
        SessionOptions options,
        List<Path> classPath,
        Optional<ProjectModel> project,
        DataFiles data,
        Optional<byte[]> spec) {

    /** A {@code .tspec} file, in the form of a session with one cell. Its commands need not run to be exported. */
    public static ExportInput ofSpec(String name, byte[] text, SessionOptions options, DataFiles data)
            throws SpecException {
        Location start = Location.inFile(name, 0);
        Journal journal = new Journal();
        journal.add(new JournalEntry.CellBegan(new Cell("", start.plusLines(1), Optional.empty()), 0));
        long called = journal.add(new JournalEntry.Called(new MagicCall("%%tspec", "", "", start), "", 0));
        journal.add(new JournalEntry.Returned(called));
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
                        Usage.NONE,
                        Optional.empty(),
                        false,
                        false)));
        return new ExportInput(
                name,
                List.of(),
                journal.endingIn(new JournalEntry.Closed(tests, ReplayRecord.NONE)),
                options,
                List.of(),
                Optional.empty(),
                data,
                Optional.of(text));
    }

    /** Those that {@code %project --tests} has brought in. */
    public Set<TestInfo> testsOfProject() {
        return journal.stream()
                .flatMap(dated ->
                        dated.entry() instanceof JournalEntry.Closed closed ? closed.tests().stream() : Stream.empty())
                .filter(TestRecord::isOfProject)
                .map(TestRecord::info)
                .collect(toSet());
    }

    /** Whether somebody ran the cells by hand, in any order, and has seen their errors. */
    public boolean isLive() {
        return options.audience() != SessionOptions.Audience.HEADLESS;
    }

    /** Names the variables that were set for it, and options such as {@code -Ddb.password}. Their values may be secrets, so they stay out of the project. */
    public void noteEnvironment(ExportNotes notes) {
        Stream.concat(options.environment().keySet().stream(), BuildFlags.of(options).secrets().stream())
                .sorted()
                .forEach(name -> notes.note(Location.UNKNOWN, "set " + name + " where mvn test runs."));
    }

    public boolean mayFail(Cell cell) {
        return isLive()
                || cells.isEmpty()
                || cells.stream()
                        .anyMatch(
                                each -> each.mayFail() && SessionCells.of(each).equals(cell));
    }
}
