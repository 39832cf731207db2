package litmus.internal.session;

import java.util.Optional;
import litmus.result.Location;

/**
 * Text to evaluate.
 *
 * @param start where its first line is; messages name the cell or file, and count lines, from here
 * @param id the front end's lasting name for the cell, by which a new run replaces what the last one declared
 * @param isStrict whether a variable that gets or has no value ends it, so that it cannot run well on a default
 */
public record Cell(String text, Location start, Optional<String> id, boolean isStrict) {
    public Cell(String text, Location start, Optional<String> id) {
        this(text, start, id, false);
    }

    /** A cell with no id, called {@code number} in messages. */
    public static Cell of(String text, int number) {
        return new Cell(text, Location.inCell(number, 1), Optional.empty());
    }

    public Cell withId(String id) {
        return new Cell(text, start, Optional.of(id), isStrict);
    }
}
