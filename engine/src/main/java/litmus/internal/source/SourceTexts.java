package litmus.internal.source;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import litmus.result.Location;

/** The text of each cell and loaded file that has run, by its {@link Location#sourceName}. Any thread may read it. */
public final class SourceTexts {
    private final Map<String, Text> byName = new ConcurrentHashMap<>();

    /** All of one source. */
    public record Text(String name, boolean isCell, String text) {}

    /**
     * Takes the text that starts at this place. A Markdown file comes in several pieces.
     *
     * @param replaces false for code that only borrows the number of an earlier cell
     */
    public void note(String text, Location start, boolean replaces) {
        Text old = byName.get(start.sourceName());
        if (old == null || replaces) {
            String above = start.line() <= 1
                    ? ""
                    : Stream.concat(old == null ? Stream.empty() : old.text().lines(), Stream.generate(() -> ""))
                            .limit(start.line() - 1)
                            .collect(joining("\n", "", "\n"));
            byName.put(
                    start.sourceName(),
                    new Text(start.sourceName(), start.file().isEmpty(), above + text));
        }
    }

    /** Forgets the cells with other numbers. Files stay. */
    public void keepOnlyCells(Set<Integer> numbers) {
        Set<String> names = numbers.stream()
                .map(number -> Location.inCell(number, 1).sourceName())
                .collect(toSet());
        byName.values().removeIf(text -> text.isCell() && !names.contains(text.name()));
    }

    public Optional<Text> named(String sourceName) {
        return Optional.ofNullable(byName.get(sourceName));
    }

    public Collection<Text> all() {
        return byName.values();
    }
}
