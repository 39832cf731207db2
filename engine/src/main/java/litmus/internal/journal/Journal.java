package litmus.internal.journal;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import litmus.internal.session.Session;
import litmus.session.SessionOptions;

/** What happened in a session, as entries that each have a moment. The runs of a test are kept with the test. */
public final class Journal {
    /** The moments between two entries are free, for a reader that must tell several replays of one entry apart. */
    public static final long GAP = 1 << 20;

    private final List<Dated> entries = new ArrayList<>();
    private long clock;

    /** An entry and its moment, which is not a time: moments only say what came first. */
    public record Dated(long moment, JournalEntry entry) {}

    /** A session that keeps a journal. */
    public interface Owner {
        /** Every entry so far, and last the tests as they stand. */
        List<Dated> journal();

        SessionOptions options();

        /** With all that its cells have added. */
        List<Path> classPath();
    }

    public static List<Dated> of(Session session) {
        return ((Owner) session).journal();
    }

    /** Returns the entry's moment. */
    public long add(JournalEntry entry) {
        entries.add(new Dated(now(), entry));
        return clock;
    }

    /** Later than every moment so far. */
    public long now() {
        return clock += GAP;
    }

    /** The entries, followed by one that is not kept. */
    public List<Dated> endingIn(JournalEntry last) {
        List<Dated> all = new ArrayList<>(entries);
        all.add(new Dated(now(), last));
        return all;
    }
}
