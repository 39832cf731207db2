package litmus.internal.session;

import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import litmus.session.Event;

/** The front end's side of a session. */
@FunctionalInterface
public interface Frontend {
    /** Called from any thread, one call at a time. */
    void show(Event event);

    /** Whether a page or a terminal draws the output as it comes. A flood would freeze it, so it is sent far less than a file is. */
    default boolean isLive() {
        return false;
    }

    /** Whether the tables and pictures of values would go unseen, and so need not be made. */
    default boolean showsOnlyText() {
        return false;
    }

    /**
     * Runs work of the session's own, such as the tests that a saved file affects. It is called from another thread, waits
     * until the front end is not using the session, and returns when the work is done. With none, such work is done
     * before the next cell.
     */
    default Optional<Executor> whenIdle() {
        return Optional.empty();
    }

    /** Tests have run between cells, so a page that draws its own tables should ask for them again. */
    default void tablesChanged() {}

    /**
     * A line for {@code System.in}, without its line end, or empty for the end of input. Called on the thread
     * that is evaluating; it must give up soon after {@code cancelled} turns true.
     *
     * @param prompt the unfinished last line of output, which has not been shown
     */
    default Optional<String> readLine(String prompt, BooleanSupplier cancelled) {
        if (!prompt.isEmpty()) {
            show(new Event.Output(false, prompt));
        }
        return Optional.empty();
    }
}
