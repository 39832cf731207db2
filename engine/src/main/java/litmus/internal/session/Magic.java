package litmus.internal.session;

import java.io.IOException;
import java.util.List;

/** A command in a cell. It reports misuse and failure by throwing {@link CellFailure}. */
public interface Magic {
    /** The ways in which a magic can change a verdict. */
    enum Effect {
        NONE,
        /** Only through the Java that is its body or its arguments. */
        JAVA,
        /** It may write files, so the tests below it that read files run again when its text changes. */
        FILES,
        ENDS_CHAPTER,
        RESETS,
        ANY
    }

    /** With its prefix: {@code %maven}, {@code %%bash}, {@code /vars}, or {@code !} for a shell line. */
    List<String> names();

    /** For {@code %help}: a one-line summary, then a blank line and an example. */
    String help();

    void run(MagicCall call, MagicContext context) throws IOException, InterruptedException;

    /** What it can do to the verdicts of other cells' tests. */
    default Effect effect() {
        return Effect.ANY;
    }

    /** Whether it must also run when a session only lists tests. */
    default boolean declaresTests() {
        return false;
    }

    /** Whether it may bring in tests that no cell holds. Listing those takes a build. */
    default boolean findsTestsInProject() {
        return false;
    }
}
