package litmus.internal.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.session.CellError;

/** Something that happened in a session. Definitions go by their ids, such as {@code method isLeap(int)}. Moments give the order in which things ran, and positions the order in which the notebook has them. */
public sealed interface JournalEntry {
    /** A run of a cell replaces the last one that had its {@code position}. */
    record CellBegan(Cell cell, long position) implements JournalEntry {}

    record CellDeleted(String id) implements JournalEntry {}

    record CellEnded(Optional<CellError> error) implements JournalEntry {}

    /**
     * A definition was compiled, for the first time or because something that it uses changed.
     *
     * @param identity the same for as long as a class keeps its instances and static fields
     * @param type a variable's, also where it was declared with {@code var}; otherwise empty
     * @param trouble why it cannot be used; otherwise empty
     * @param hasState whether it is a class with a static field that can change
     */
    record Defined(
            String id,
            PartReference passage,
            String identity,
            Set<String> uses,
            Set<String> writes,
            String type,
            String trouble,
            boolean hasState)
            implements JournalEntry {}

    record Dropped(String id) implements JournalEntry {}

    /** The user's imports from now on, each as the text between {@code import} and the semicolon. */
    record Imports(List<String> texts) implements JournalEntry {}

    /**
     * Plain code ran.
     *
     * @param variable the name of the variable whose initializer this is, or empty for a statement
     */
    record Ran(
            PartReference passage, String variable, Set<String> uses, Set<String> writes, boolean failed, long position)
            implements JournalEntry {}

    /** A magic is about to run. */
    record Called(MagicCall call, long position) implements JournalEntry {}

    /** The tests as they stood at a reset, which drops every definition, or at the end. */
    record Closed(List<TestRecord> tests, ReplayRecord replay) implements JournalEntry {}
}
