package litmus.internal.traceview;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import litmus.internal.trace.TracedCall;
import litmus.internal.trace.TracedLine;
import litmus.result.Location;

/** The trace table of one call. Its first two columns are the line and its code, and its last ones say what else happened. */
public record TraceTable(List<String> headings, List<Entry> entries) {
    private static final int CALLS_NAMED = 3;

    /** One row. A cell may have several lines. */
    public record Entry(List<String> cells, Style style) {}

    /** What a row stands for. */
    public enum Style {
        LINE,
        FAILURE,
        ASIDE
    }

    /** With more than {@code mostVariables}, all share one column. */
    public static TraceTable of(TracedCall call, SourceLines sources, int mostVariables) {
        List<TracedLine> lines = new ArrayList<>(call.lines());
        lines.removeIf(line -> saysNothing(line, sources));
        List<Location> places = lines.stream()
                .map(TracedLine::where)
                .filter(place -> place.line() > 0)
                .toList();
        Location first = places.isEmpty() ? Location.UNKNOWN : places.get(0);
        int indent = places.stream()
                .map(sources::at)
                .filter(code -> !code.isEmpty())
                .mapToInt(code -> code.length() - code.stripLeading().length())
                .min()
                .orElse(0);

        Set<String> variables = new LinkedHashSet<>(call.parameters().orElse(List.of()));
        lines.forEach(line -> variables.addAll(line.changes().keySet()));
        boolean sharesColumn = variables.size() > mostVariables;
        boolean namesSource = !places.isEmpty() && !first.sourceName().equals(call.name());
        List<String> headings = new ArrayList<>(List.of("line", namesSource ? first.sourceName() : "code"));
        headings.addAll(sharesColumn ? List.of("changes") : variables);
        headings.addAll(List.of("output", ""));

        List<Entry> entries = new ArrayList<>();
        if (!call.start().isEmpty()) {
            entries.add(entry("", "at the start", values(call.start(), variables, sharesColumn), "", "", Style.ASIDE));
        }
        for (TracedLine line : lines) {
            boolean isFolded = line.foldedLines() > 0;
            String code = isFolded ? "" : sources.at(line.where());
            entries.add(entry(
                    isFolded ? "…" : line.where().relativeTo(first).replaceFirst("^line ", ""),
                    isFolded ? foldedLines(line) : code.substring(Math.min(indent, code.length())),
                    values(line.changes(), variables, sharesColumn),
                    line.printed().replaceFirst("\n\\z", ""),
                    events(line),
                    line.isFailure() ? Style.FAILURE : isFolded ? Style.ASIDE : Style.LINE));
        }
        return new TraceTable(headings, lines.isEmpty() ? List.of() : entries).withoutEmptyColumns();
    }

    /** A closing brace, or the holder of the calls that a thread or JUnit made. */
    private static boolean saysNothing(TracedLine line, SourceLines sources) {
        return line.foldedLines() == 0
                && (line.where().line() == 0
                        || (line.changes().isEmpty()
                                && line.printed().isEmpty()
                                && events(line).isEmpty()
                                && sources.at(line.where()).matches("\\s*[})][\\s});]*")));
    }

    private static Entry entry(
            String line, String code, List<String> values, String output, String events, Style style) {
        return new Entry(
                Stream.of(List.of(line, code), values, List.of(output, events))
                        .flatMap(List::stream)
                        .toList(),
                style);
    }

    private static List<String> values(Map<String, String> changes, Set<String> variables, boolean sharesColumn) {
        if (!sharesColumn) {
            return variables.stream()
                    .map(name -> changes.getOrDefault(name, ""))
                    .toList();
        }
        // The change of a part names its variable already.
        return List.of(changes.entrySet().stream()
                .map(change -> change.getValue().matches("(?s)" + Pattern.quote(change.getKey()) + "[.\\[].* .*")
                        ? change.getValue()
                        : change.getKey() + " = " + change.getValue())
                .collect(joining("\n")));
    }

    private static String foldedLines(TracedLine line) {
        return (line.foldedLines() == TracedLine.MOST_COUNTED ? "over " : "")
                + CallNode.count(line.foldedLines(), "line") + " folded";
    }

    private static String events(TracedLine line) {
        List<String> events = new ArrayList<>();
        List<TracedCall> calls = line.calls();
        int named = Math.min(calls.size(), CALLS_NAMED);
        for (TracedCall call : calls.subList(0, named)) {
            String outcome = call.ending() == TracedCall.Ending.RETURNED
                    ? CallNode.outcomeOf(call)
                    : call.ending() == TracedCall.Ending.THREW && !line.note().startsWith("throws") ? "throws" : "";
            events.add((CallNode.titleOf(call, false) + " " + outcome).strip());
        }
        long others = calls.size() - named + line.omittedCalls();
        if (others > 0) {
            events.add(CallNode.count(others, named == 0 ? "call" : "more call"));
        }
        if (!line.note().isEmpty()) {
            events.add(line.note());
        }
        return String.join("\n", events);
    }

    private TraceTable withoutEmptyColumns() {
        List<Integer> used = IntStream.range(0, headings.size())
                .filter(column -> column < 2
                        || entries.stream()
                                .anyMatch(entry -> !entry.cells().get(column).isEmpty()))
                .boxed()
                .toList();
        return new TraceTable(
                used.stream().map(headings::get).toList(),
                entries.stream()
                        .map(entry ->
                                new Entry(used.stream().map(entry.cells()::get).toList(), entry.style()))
                        .toList());
    }
}
