package litmus.internal.repl;

import java.util.Optional;
import java.util.function.BooleanSupplier;
import litmus.internal.session.Session;

/** Where a prompt's text comes from and goes to. */
interface Console extends AutoCloseable {
    /** The next thing to evaluate, of as many lines as it takes, or empty at the end of input. Messages will call it cell {@code number}. */
    Optional<String> readEntry(Session session, int number) throws InterruptedException;

    /** A line for the user's code, as {@link litmus.internal.session.Frontend#readLine} describes. */
    Optional<String> readLine(String prompt, BooleanSupplier cancelled) throws InterruptedException;

    /** May be called from any thread, also while an entry is being typed. */
    void print(String text, boolean isError);

    /** The width of a line that can be written over, or 0 where none can. */
    int width();

    @Override
    void close();
}
