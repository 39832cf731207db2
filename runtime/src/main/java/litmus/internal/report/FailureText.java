package litmus.internal.report;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import litmus.result.DiffLine;
import litmus.result.Failure;
import litmus.result.Location;
import litmus.result.Operand;

/** One failure as lines of plain text. */
public final class FailureText {
    private final List<String> lines = new ArrayList<>();
    private final Palette palette;

    private FailureText(Palette palette) {
        this.palette = palette;
    }

    /** The failure without colour, and with its full location. */
    public static List<String> of(Failure failure) {
        return of(failure, Location.UNKNOWN, Palette.PLAIN);
    }

    /** Uncoloured, for a format that gives the sections and the place in fields of their own. */
    public static List<String> withoutPlace(Failure failure) {
        return new FailureText(Palette.PLAIN).addBody(failure);
    }

    /** The failure, whose location omits the cell or file if that is the same as in {@code context}. */
    public static List<String> of(Failure failure, Location context, Palette palette) {
        FailureText text = new FailureText(palette);
        text.addPlace(failure, context);
        return text.addBody(failure);
    }

    private List<String> addBody(Failure failure) {
        add("", failure.source(), palette::strong);
        addValues(failure);
        add("", headline(failure), UnaryOperator.identity());
        failure.captures().forEach(capture -> add("with ", capture, palette::value));
        addDiff(failure.diff());
        add("  ", trace(failure), UnaryOperator.identity());
        failure.notes().forEach(note -> add("NOTE: ", note, UnaryOperator.identity()));
        return lines;
    }

    /** What happened, with an exception's class in front where the message does not name it. */
    public static String headline(Failure failure) {
        String type = failure.type();
        String message = failure.message();
        if (message.isEmpty()) {
            return failure.source().isEmpty() ? type : "";
        }
        String simpleName = type.substring(type.lastIndexOf('.') + 1);
        boolean isClass = type.contains(".") || type.endsWith("Exception") || type.endsWith("Error");
        return isClass && !message.contains(simpleName) ? type + ": " + message : message;
    }

    /** The trace without the indentation that its lines share, or a first line that only repeats the place. */
    public static String trace(Failure failure) {
        List<String> trace = failure.trace();
        boolean repeats = !trace.isEmpty() && trace.get(0).strip().equals("at " + failure.location());
        return String.join("\n", trace.subList(repeats ? 1 : 0, trace.size())).stripIndent();
    }

    /** Where it happened, as in {@code line 7}, or empty if that is unknown or says no more than the context. */
    public static String place(Failure failure, Location context) {
        Location location = failure.location();
        boolean addsNothing = location.line() == 0 && location.sourceName().equals(context.sourceName());
        return addsNothing || location.equals(Location.UNKNOWN) ? "" : location.relativeTo(context);
    }

    private void addPlace(Failure failure, Location context) {
        List<String> parts = new ArrayList<>();
        if (!failure.sections().isEmpty()) {
            parts.add("in " + String.join(" > ", failure.sections()));
        }
        String place = place(failure, context);
        if (!place.isEmpty()) {
            parts.add("at " + place);
        }
        add("", Visible.line(String.join(", ", parts)), palette::faint);
    }

    private void addValues(Failure failure) {
        Optional<List<String>> diagram = ValueDiagram.of(failure);
        if (diagram.isPresent()) {
            diagram.get().forEach(row -> lines.add(palette.value(row)));
            return;
        }
        for (Operand operand : failure.operands()) {
            add("  ", oneLine(operand.source()) + " = " + operand.value(), palette::value);
        }
    }

    /** Source text that was written over several lines, on one. */
    public static String oneLine(String source) {
        return source.lines().map(String::strip).collect(joining(" "));
    }

    private void addDiff(List<DiffLine> diff) {
        if (diff.isEmpty()) {
            return;
        }
        lines.add(palette.diff(DiffLine.Kind.EXPECTED, "--- expected"));
        lines.add(palette.diff(DiffLine.Kind.ACTUAL, "+++ actual"));
        for (DiffLine line : diff) {
            lines.add(palette.diff(line.kind(), line.kind().mark() + " " + Visible.line(line.text())));
        }
    }

    private void add(String label, String text, UnaryOperator<String> paint) {
        String lead = label;
        for (String line : Visible.lines(text)) {
            lines.add(lead + paint.apply(line));
            lead = " ".repeat(label.length());
        }
    }

    /** The check and what went wrong with it, on one line. */
    public static String inBrief(Failure failure) {
        String check = oneLine(failure.source());
        String headline = headline(failure).lines().findFirst().orElse("");
        return check.isEmpty() || headline.isEmpty() ? check + headline : check + ", " + headline;
    }
}
