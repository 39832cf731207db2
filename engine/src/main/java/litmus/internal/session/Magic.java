package litmus.internal.session;

import java.io.IOException;
import java.util.List;

/** A command in a cell. It reports misuse and failure by throwing {@link CellFailure}. */
public interface Magic {
    /** With its prefix: {@code %maven}, {@code %%bash}, {@code /vars}, or {@code !} for a shell line. */
    List<String> names();

    /** For {@code %help}: a one-line summary, then a blank line and an example. */
    String help();

    void run(MagicCall call, MagicContext context) throws IOException, InterruptedException;

    /** Whether tests below it that read files must run again when its text changes. */
    default boolean mayWriteFiles() {
        return false;
    }

    /** Whether it must also run when a session only lists tests. */
    default boolean declaresTests() {
        return false;
    }
}
