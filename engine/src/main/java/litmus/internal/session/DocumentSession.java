package litmus.internal.session;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.result.TestResult;

/** A session that can be told what its notebook holds. Call these between cells. */
public interface DocumentSession {
    static DocumentSession of(Session session) {
        return ((Owner) session).document();
    }

    /** A session that has this side. */
    interface Owner {
        DocumentSession document();
    }

    /**
     * Takes the notebook as it now is, and runs nothing. A cell that is missing from a live document is forgotten only
     * when the next cell runs, so until then the user can undo that for free.
     */
    void arrange(Document document);

    /** For a cell that is about to run: removes these other cells' tests that have the name of a test which is new in it. */
    void replaceTestsNamedIn(Cell cell, Set<String> otherCellIds);

    /** For a cell that has just given itself a new text, as {@code %%tspec --record} does. That text counts as run. */
    void rewritten(String cellId, String text);

    /** For a report that the running cell writes: makes stale each of these results that a live document would show as old. */
    List<TestResult> withOldOnesStale(List<TestResult> results, Cell running);

    /** What a live document should show now. */
    Page page();

    /**
     * The next cell to run so that old verdicts become current. When there is none, this runs the tests that need no cell.
     *
     * @param done the cells that this refresh has run already
     */
    Optional<String> refresh(Set<String> done);
}
