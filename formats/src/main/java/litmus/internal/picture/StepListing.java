package litmus.internal.picture;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import litmus.internal.heap.Step;
import litmus.internal.html.Html;
import litmus.internal.report.Visible;
import litmus.result.Location;

/** The lines of code that a run passed through, numbered on through all their cells and files. */
final class StepListing {
    /** A longer text is shown only around the lines that ran. */
    private static final int LONGEST_WHOLE_TEXT = 24;

    private static final int CONTEXT = 2;
    private static final int LONGEST_LINE = 160;

    private final Map<Location, String> lines = new LinkedHashMap<>();
    private final List<Location> order;

    StepListing(List<Step> steps, Function<Location, Optional<String>> sourceText) {
        Map<String, List<Location>> bySource = new LinkedHashMap<>();
        for (Step step : steps) {
            Location where = step.where();
            if (where.line() > 0) {
                bySource.computeIfAbsent(where.sourceName(), key -> new ArrayList<>())
                        .add(where);
            }
        }
        for (List<Location> ran : bySource.values()) {
            Location first = ran.get(0);
            List<String> text = sourceText.apply(first).orElse("").lines().toList();
            for (int index = 0; index < text.size(); index++) {
                Location place = new Location(first.file(), first.cell(), index + 1);
                if (text.size() <= LONGEST_WHOLE_TEXT
                        || ran.stream().anyMatch(each -> Math.abs(each.line() - place.line()) <= CONTEXT)) {
                    lines.put(place, HeapText.cut(Visible.line(text.get(index)), LONGEST_LINE));
                }
            }
        }
        order = List.copyOf(lines.keySet());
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
