package litmus.internal.tspec;

import java.util.List;
import litmus.internal.tspec.syntax.Bytes;
import litmus.result.TestResult;

/** What came of recording a spec. */
public final class Recording {
    private final List<TestResult> results;
    private final Bytes source;

    Recording(List<TestResult> results, Bytes source) {
        this.results = List.copyOf(results);
        this.source = source;
    }

    /** A test is failed if something of it was rewritten, and an error if a command of it could not be recorded. */
    public List<TestResult> results() {
        return results;
    }

    /** The spec's source, with the new expectations. */
    public byte[] source() {
        return source.array();
    }
}
