package litmus.embed;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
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
        return events.stream()
                .map(event -> event instanceof Event.Output output ? output.text() : "")
                .collect(joining());
    }

    /** The value of its last expression, as plain text. */
    public Optional<String> value() {
        return events.stream()
                .flatMap(event -> event instanceof Event.Value value
                        ? Stream.ofNullable(value.data().get("text/plain"))
                        : Stream.empty())
                .reduce((earlier, later) -> later);
    }
}
