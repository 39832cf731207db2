package litmus.internal.journal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.session.Session;
import litmus.session.SessionOptions;

/** A session's facts, each with a moment. The runs of a test are kept with the test. */
public final class Journal {
    /** The moments between two facts are free, for a reader that must tell several replays of one fact apart. */
    public static final long GAP = 1 << 20;

    private final List<Dated> facts = new ArrayList<>();
    private long clock;

    /** Moments only say what came first. */
    public record Dated(long moment, JournalEntry fact) {}

    /** A session that keeps a journal. */
    public interface Keeper {
        /** Every fact so far, and last the tests as they stand. */
        List<Dated> journal();

        SessionOptions options();

        /** With all that its cells have added. */
        List<Path> classPath();
    }

    public static List<Dated> of(Session session) {
        return ((Keeper) session).journal();
    }

    /** Returns the fact's moment. */
    public long add(JournalEntry fact) {
        facts.add(new Dated(now(), fact));
        return clock;
    }

    /** Later than every moment so far. */
    public long now() {
        return clock += GAP;
    }

    /** The facts, followed by one that is not kept. */
    public List<Dated> endingIn(JournalEntry last) {
        List<Dated> all = new ArrayList<>(facts);
        all.add(new Dated(now(), last));
        return all;
    }
}
