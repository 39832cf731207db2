package litmus.embed;

import java.util.List;
import java.util.Optional;
import litmus.internal.headless.CellTranscript;
import litmus.session.CellError;
import litmus.session.Event;

/**
 * What a cell showed, and how it ended.
 *
 * @param events in order, beginning with anything that background threads printed since the cell before
 * @param error empty if it ended well; a red test is one
 */
public record CellOutcome(List<Event> events, Optional<CellError> error) {
    public CellOutcome {
        events = List.copyOf(events);
    }

    /** What it printed, on stdout and stderr. */
    public String output() {
        return CellTranscript.printedIn(events);
    }

    /** The value of its last expression, as plain text. */
    public Optional<String> value() {
        return CellTranscript.valueIn(events);
    }
}
