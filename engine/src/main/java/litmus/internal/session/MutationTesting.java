package litmus.internal.session;

import java.util.List;
import java.util.function.Predicate;
import litmus.internal.mutant.MutationReport;
import litmus.result.Location;
import litmus.result.TestInfo;
import litmus.session.Event;

/** A session that can make small faults in its code, to see which its tests notice. Nothing in the session changes. */
public interface MutationTesting {
    static MutationTesting of(Session session) {
        return ((Owner) session).mutationTesting();
    }

    /** A session that has this side. */
    interface Owner {
        MutationTesting mutationTesting();
    }

    /** Hears how a run goes. */
    interface Listener {
        void progress(Event.Progress progress);

        /** Takes the verdicts that there were, out of {@code total}. */
        default void interrupted(MutationReport soFar, int total) {}
    }

    /**
     * Call this from a magic, or between cells.
     *
     * @param names of methods, classes, members, packages or files; none stand for all the code under test
     * @param tests chooses those that may kill
     * @param asked the place to name if a name means nothing, which is a {@link CellFailure}
     * @throws InterruptedException if the session is interrupted
     */
    MutationReport mutate(List<String> names, Predicate<TestInfo> tests, Location asked, Listener listener)
            throws InterruptedException;
}
