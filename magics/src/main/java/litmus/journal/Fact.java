package litmus.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.session.Cell;
import litmus.session.CellError;
import litmus.session.MagicCall;

/** Something that happened in a session. Definitions go by their ids, such as {@code method isLeap(int)}. Moments give the order in which things ran, and positions the order in which the notebook has them. */
public sealed interface Fact {
    /** A run of a cell replaces the last one that had its {@code position}. */
    record CellBegan(Cell cell, long position) implements Fact {}

    record CellDeleted(String id) implements Fact {}

    record CellEnded(Optional<CellError> error) implements Fact {}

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
            Passage passage,
            String identity,
            Set<String> uses,
            Set<String> writes,
            String type,
            String trouble,
            boolean hasState)
            implements Fact {}

    record Dropped(String id) implements Fact {}

    /** The user's imports from now on, each as the text between {@code import} and the semicolon. */
    record Imports(List<String> texts) implements Fact {}

    /**
     * Plain code ran.
     *
     * @param variable the name of the variable whose initializer this is, or empty for a statement
     */
    record Ran(Passage passage, String variable, Set<String> uses, Set<String> writes, boolean failed, long position)
            implements Fact {}

    /** A magic is about to run. */
    record Called(MagicCall call, long position) implements Fact {}

    /** The tests as they stood at a reset, which drops every definition, or at the end. */
    record Closed(List<TestRecord> tests, ReplayRecord replay) implements Fact {}
}
