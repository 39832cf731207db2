package litmus.internal.picture;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.Function;
import litmus.internal.heap.HeapStep;
import litmus.internal.html.Html;
import litmus.internal.report.Visible;
import litmus.result.Location;

/** The lines of code that a run passed through, numbered on through all their cells and files. */
final class StepListing {
    /** Lines between two that ran are shown, unless there are more than this. */
    private static final int LONGEST_GAP = 5;

    private static final int LONGEST_LINE = 160;

    private final Map<Location, String> lines = new LinkedHashMap<>();
    private final List<Location> order;

    StepListing(List<HeapStep> steps, Function<Location, Optional<String>> sourceText) {
        Map<Location, NavigableSet<Integer>> bySource = new LinkedHashMap<>();
        for (HeapStep step : steps) {
            Location where = step.where();
            if (where.line() > 0) {
                bySource.computeIfAbsent(where.plusLines(-where.line()), key -> new TreeSet<>())
                        .add(where.line());
            }
        }
        for (Map.Entry<Location, NavigableSet<Integer>> source : bySource.entrySet()) {
            NavigableSet<Integer> ran = source.getValue();
            List<String> text = sourceText
                    .apply(source.getKey().plusLines(ran.first()))
                    .orElse("")
                    .lines()
                    .toList();
            for (int index = 0; index < text.size(); index++) {
                Location place = source.getKey().plusLines(index + 1);
                if (isNear(place.line(), ran)) {
                    lines.put(place, HeapText.cut(Visible.line(text.get(index)), LONGEST_LINE));
                }
            }
        }
        order = List.copyOf(lines.keySet());
    }

    /** One line before and after is enough for a method's head and its closing brace. */
    private static boolean isNear(int line, NavigableSet<Integer> ran) {
        Integer above = ran.floor(line);
        Integer below = ran.ceiling(line);
        return ran.contains(line - 1)
                || ran.contains(line + 1)
                || (above != null && below != null && below - above <= LONGEST_GAP + 1);
    }

    /** Empty if the text is not known. */
    String textAt(Location place) {
        return lines.getOrDefault(place, "").strip();
    }

    /** Counted from 0, or -1 if the line is not listed. */
    int indexOf(Location place) {
        return order.indexOf(place);
    }

    void writeTo(Html html) {
        Location before = Location.UNKNOWN;
        for (Map.Entry<Location, String> line : lines.entrySet()) {
            Location place = line.getKey();
            if (!place.equals(before.plusLines(1))) {
                boolean isNewSource = !place.sourceName().equals(before.sourceName());
                html.element("div", "opacity:0.7", isNewSource ? place.sourceName() : "  ⋮");
            }
            html.open("div class=\"litmus-code-line\"", "")
                    .element("span", "opacity:0.55", String.format(Locale.ROOT, "%3d  ", place.line()))
                    .text(line.getValue())
                    .close();
            before = place;
        }
    }
}
