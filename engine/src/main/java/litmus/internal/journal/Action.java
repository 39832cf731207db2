package litmus.internal.journal;

import java.util.Locale;
import java.util.OptionalInt;
import java.util.Set;
import litmus.internal.compile.Mutability;
import litmus.internal.compile.Symbols;
import litmus.internal.compile.Usage;
import litmus.internal.session.MagicCall;
import litmus.internal.source.Part;
import litmus.result.Location;

/** Something that a session did, and that a program or a saved file may have to do again. */
public sealed interface Action {

    /** The moment at which its names are to be looked up in the {@link Timeline}. */
    long moment();

    Location location();

    /** That of its own text. */
    default Usage usage() {
        return Usage.NONE;
    }

    /** The ids of the definitions that its own text uses. */
    default Set<String> uses() {
        return usage().uses();
    }

    /** Whether it is the run of a test that gives its verdict. */
    default boolean isReported() {
        return false;
    }

    default Ending ending() {
        return Ending.WELL;
    }

    /** Its {@linkplain ReplayRecord.Run#pass pass}, if the replay plan has it. */
    default OptionalInt pass() {
        return OptionalInt.empty();
    }

    /** How plain code or a magic ended. */
    enum Ending {
        WELL,
        FAILED,
        /** By an interrupt, a time-out or an exit, which no program repeats. */
        CUT_SHORT
    }

    /** A class, a method or a {@link JournalEntry.Directive}, where it was written. */
    record Declaration(long moment, Part part) implements Action {
        @Override
        public Location location() {
            return part.location();
        }
    }

    /**
     * A statement, or the initializer of one variable.
     *
     * @param variable empty for a statement
     * @param mutability that of the initializer's value
     */
    record Plain(
            long moment,
            Part part,
            String variable,
            Mutability mutability,
            Usage usage,
            Ending ending,
            OptionalInt pass)
            implements Action {
        @Override
        public Location location() {
            return part.location();
        }

        public boolean isInitializer() {
            return !variable.isEmpty();
        }

        public String variableId() {
            return Symbols.variable(variable);
        }
    }

    /** A call of a magic, with the {@code target} of its {@link JournalEntry.Called entry}. */
    record Magic(long moment, MagicCall call, String target, Ending ending) implements Action {
        @Override
        public Location location() {
            return call.location();
        }

        /** In lower case, with its prefix. */
        public String name() {
            return call.name().toLowerCase(Locale.ROOT);
        }
    }

    /** A run of a test, or the place of one that never ran. */
    record Test(long moment, TestRecord test, Usage usage, boolean isReported, OptionalInt pass) implements Action {
        @Override
        public Location location() {
            return test.info().location();
        }
    }
}
