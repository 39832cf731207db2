package litmus.internal.journal;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Usage;
import litmus.internal.language.Construct;
import litmus.internal.session.Cell;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part;
import litmus.session.CellError;

/**
 * Something that happened in a session. Definitions go by their ids, such as {@code method isLeap(int)}. Moments give
 * the order in which things ran, and positions the order in which the notebook has them.
 */
public sealed interface JournalEntry {

    /** A run of a cell replaces the last one that had its {@code position}. */
    record CellBegan(Cell cell, long position) implements JournalEntry {}

    record CellDeleted(String id) implements JournalEntry {}

    record CellEnded(Optional<CellError> error) implements JournalEntry {}

    /**
     * A definition was compiled, for the first time or because something that it uses changed.
     *
     * @param identity the same for as long as a class keeps its instances and static fields
     * @param usage for a variable, that of its type alone
     * @param type a variable's, also where it was declared with {@code var}; otherwise empty
     * @param problem why it cannot be used; otherwise empty
     * @param mutability that of a variable's value
     */
    record Defined(
            String id,
            PartReference part,
            String identity,
            Usage usage,
            String type,
            String problem,
            Mutability mutability)
            implements JournalEntry {

        /** The ids of the definitions that its own text uses. */
        public Set<String> uses() {
            return usage.uses();
        }
    }

    record Dropped(String id) implements JournalEntry {}

    /** The user dropped a test by its name. */
    record TestDropped(TestRecord test) implements JournalEntry {}

    /** The user's imports from now on, each as the text between {@code import} and the semicolon. */
    record Imports(List<String> texts) implements JournalEntry {}

    /** An import, a {@code TYPE_LIST} or a {@code REGISTER_REPORTER}, which applies to the code after it. */
    record Directive(PartReference part) implements JournalEntry {

        /** Empty for any other part. */
        public static Optional<Directive> of(Part part) {
            boolean isDirective = part.kind() == Part.Kind.IMPORT
                    || (part.kind() == Part.Kind.TEST
                            && Construct.is(part.first().text(), Construct.Kind.DECLARATION));
            return isDirective ? Optional.of(new Directive(PartReference.of(part))) : Optional.empty();
        }
    }

    /**
     * Plain code ran.
     *
     * @param variable the name of the variable whose initializer this is, or empty for a statement
     * @param mutability that of the initializer's value
     */
    record Ran(PartReference part, String variable, Mutability mutability, Usage usage, boolean failed, long position)
            implements JournalEntry {}

    /**
     * A magic is about to run.
     *
     * @param target what stands before it, such as {@code var files =}; may be empty
     */
    record Called(MagicCall call, String target, long position) implements JournalEntry {}

    /** The magic that was called at this moment has ended without an error. The entries in between are its work. */
    record Returned(long called) implements JournalEntry {}

    /** The tests as they stood at a reset, which drops every definition, or at the end. */
    record Closed(List<TestRecord> tests, ReplayRecord replay) implements JournalEntry {}
}
