package litmus.internal.export.history;

import java.util.Optional;
import java.util.Set;
import litmus.internal.journal.TestRecord;
import litmus.internal.source.Part;
import litmus.result.Location;

/** Something that ran in the session, and may run again in the project. */
public sealed interface Action {
    long moment();

    Location location();

    /** The ids of the definitions that its own text uses. */
    default Set<String> uses() {
        return Set.of();
    }

    /** Whether it is the run of a test that gives its verdict. */
    default boolean isReported() {
        return false;
    }

    default Ending ending() {
        return Ending.WELL;
    }

    /** How plain code or a magic ended. */
    enum Ending {
        WELL,
        FAILED,
        FAILED_AS_ALLOWED,
        /** By an interrupt, a time-out or an exit, which no program repeats. */
        CUT_SHORT
    }

    /** A statement, or the initializer of {@code variable} where that is not empty. */
    record Plain(long moment, Part part, String variable, Set<String> uses, Set<String> writes, Ending ending)
            implements Action {
        @Override
        public Location location() {
            return part.location();
        }
    }

    /** A magic that changes files or runs a program, as the statement that does the same. */
    record Magic(long moment, Location location, String statement, Ending ending) implements Action {}

    /** The start of a {@code %%tspec} cell or a {@code .tspec} file, whose text becomes a resource. */
    @SuppressWarnings("ArrayRecordComponent") // A spec need not be text, and two starts are never the same.
    record SpecStart(long moment, Location location, byte[] text, boolean keeps) implements Action {}

    /**
     * A run of a test, or the place of one that never ran.
     *
     * @param commands where a command test is written
     */
    record Test(long moment, TestRecord test, Set<String> uses, boolean isReported, Optional<Commands> commands)
            implements Action {
        @Override
        public Location location() {
            return test.info().location();
        }
    }

    /**
     * Where a command test is written.
     *
     * @param number the test's place in its spec, from 1
     */
    record Commands(SpecStart spec, int number) {}
}
