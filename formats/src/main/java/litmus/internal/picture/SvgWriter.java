package litmus.internal.picture;

import static litmus.internal.picture.Figure.LINE;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import litmus.internal.html.Html;
import litmus.internal.picture.Arrow.Point;
import litmus.internal.picture.Figure.Compartment;
import litmus.internal.report.Visible;

/**
 * Draws a scene. An image cannot know the page's theme, so all text is in boxes with colours of their own, and the arrows
 * have a blue that stands out from both white and black.
 */
final class SvgWriter {
    private static final int MARGIN = 6;
    private static final int CORNER = 5;
    private static final int HEAD_LENGTH = 8;
    private static final double HEAD_HALF_WIDTH = 3.5;
    private static final int BASELINE = 14;

    /** In the order of painting. All that one pen draws is one element, which keeps the picture small. */
    private enum Pen {
        FRAME("path fill='#eef0f3'"),
        FRAME_TITLE("path fill='#d3d8de'"),
        RUNNING_FRAME("path fill='#e3efff'"),
        RUNNING_FRAME_TITLE("path fill='#b3d3ff'"),
        OBJECT("path fill='#fff9e0'"),
        OBJECT_TITLE("path fill='#f6e2a0'"),
        COLLECTION("path fill='#eaf8ec'"),
        COLLECTION_TITLE("path fill='#bfe5c6'"),
        CHANGED("path fill='#ffc49b'"),
        RULE("path fill='none' stroke='#b4bac1'"),
        OUTLINE("path fill='none' stroke='#6e7781'"),
        ARROW("path fill='none' stroke='#2f7fe0' stroke-width='1.5'"),
        ARROW_ENDS("path fill='#2f7fe0'"),
        TITLE("g fill='#1f2328' font-weight='bold'"),
        NAME("g fill='#4b535c' text-anchor='end'"),
        SMALL_NAME("g fill='#4b535c' text-anchor='middle' font-size='" + TextWidths.SMALL_FONT_SIZE + "'"),
        VALUE("g fill='#1f2328' text-anchor='middle'"),
        NOTE("g fill='#777'");

        final String element;

        Pen(String element) {
            this.element = element;
        }
    }

    /** An image, and its size in pixels. */
    record Svg(String markup, int width, int height) {}

    private final Map<Pen, StringBuilder> drawn = new EnumMap<>(Pen.class);

    private SvgWriter() {}

    /**
     * Draws the scene, and marks what has changed since the one before.
     *
     * @param reserved an area that the picture covers even if the scene does not
     * @param description for a screen reader, or empty
     */
    static Svg draw(Scene scene, Optional<Scene> before, Rect reserved, String description) {
        SvgWriter writer = new SvgWriter();
        for (Figure figure : scene.figures()) {
            writer.draw(figure);
            before.ifPresent(earlier -> writer.markChanges(figure, earlier));
        }
        scene.arrows().forEach(writer::draw);
        Rect area = scene.bounds().union(reserved);
        if (scene.heap().isFolded()) {
            writer.text(Pen.NOTE, 0, area.bottom() + LINE, HeapText.FOLD_NOTE);
            area = area.union(new Rect(0, area.bottom(), TextWidths.of(HeapText.FOLD_NOTE), LINE));
        }
        return writer.finish(area.grown(MARGIN), description);
    }

    private void draw(Figure figure) {
        Rect box = figure.bounds();
        Pen fill = Pen.valueOf(figure.look().name());
        Pen titleFill = Pen.valueOf(figure.look().name() + "_TITLE");
        rectangle(fill, box);
        rectangle(Pen.OUTLINE, box);
        if (!figure.title().isEmpty()) {
            rectangle(titleFill, new Rect(box.x(), box.y(), box.width(), LINE));
            text(Pen.TITLE, box.x() + TextWidths.PADDING, box.y() + BASELINE, figure.title());
        }
        for (Compartment each : figure.compartments()) {
            Rect name = each.nameArea();
            Rect value = each.valueArea();
            if (!each.isStacked()) {
                rectangle(Pen.RULE, value);
                add(Pen.RULE, "M" + name.x() + " " + name.y() + "h" + name.width());
                text(Pen.NAME, name.right() - TextWidths.PADDING, name.y() + BASELINE, each.name());
            } else if (name.height() == LINE) {
                rectangle(titleFill, name);
                rectangle(Pen.RULE, value);
                text(Pen.SMALL_NAME, name.centreX(), name.y() + BASELINE, each.name());
            } else {
                rectangle(Pen.RULE, name.union(value));
                text(Pen.SMALL_NAME, name.centreX(), name.bottom() + 1, each.name());
            }
            if (!each.content().isReference()) {
                text(
                        Pen.VALUE,
                        value.centreX(),
                        value.y() + BASELINE + (each.isStacked() && name.height() % LINE != 0 ? 1 : 0),
                        each.content().text());
            }
        }
    }

    private void markChanges(Figure figure, Scene before) {
        before.figures().stream()
                .filter(old -> old.id() == figure.id()
                        && old.look().isFrame() == figure.look().isFrame())
                .findFirst()
                .ifPresent(old -> {
                    List<Compartment> unmatched = new ArrayList<>(old.compartments());
                    for (Compartment each : figure.compartments()) {
                        Optional<Compartment> same = unmatched.stream()
                                .filter(other -> other.name().equals(each.name())
                                        && other.content().equals(each.content()))
                                .filter(other -> !figure.title().isEmpty()
                                        || other.valueArea().equals(each.valueArea()))
                                .findFirst();
                        boolean hasOwnName = each.isStacked() && each.nameArea().height() < LINE;
                        same.ifPresentOrElse(
                                unmatched::remove,
                                () -> rectangle(
                                        Pen.CHANGED,
                                        hasOwnName ? each.valueArea().union(each.nameArea()) : each.valueArea()));
                    }
                });
    }

    private void draw(Arrow arrow) {
        List<Point> points = arrow.points();
        Point dot = points.get(0);
        add(Pen.ARROW_ENDS, "M" + (dot.x() - 3) + " " + dot.y() + "a3 3 0 106 0a3 3 0 10-6 0");
        add(Pen.ARROW, "M" + dot.x() + " " + dot.y());
        for (int index = 1; index < points.size() - 1; index++) {
            Point corner = points.get(index);
            Point from = points.get(index - 1);
            Point to = points.get(index + 1);
            if (from.x() != to.x() && from.y() != to.y()) {
                add(
                        Pen.ARROW,
                        "L" + along(corner, from, CORNER, 0) + "Q" + corner.x() + " " + corner.y() + " "
                                + along(corner, to, CORNER, 0));
            }
        }
        Point tip = arrow.tip();
        Point last = points.get(points.size() - 2);
        add(Pen.ARROW, "L" + along(tip, last, CORNER, 0));
        add(
                Pen.ARROW_ENDS,
                "M" + tip.x() + " " + tip.y() + "L" + along(tip, last, HEAD_LENGTH, HEAD_HALF_WIDTH) + " "
                        + along(tip, last, HEAD_LENGTH, -HEAD_HALF_WIDTH) + "z");
    }

    /** The coordinates that lie so far from a point towards another, and so far to the side. */
    private static String along(Point from, Point towards, double distance, double aside) {
        double length = Math.hypot(towards.x() - from.x(), towards.y() - from.y());
        double dx = (towards.x() - from.x()) / length;
        double dy = (towards.y() - from.y()) / length;
        return number(from.x() + dx * distance - dy * aside) + " " + number(from.y() + dy * distance + dx * aside);
    }

    private static String number(double value) {
        long tenths = Math.round(value * 10);
        return tenths % 10 == 0 ? Long.toString(tenths / 10) : Double.toString(tenths / 10.0);
    }

    private void rectangle(Pen pen, Rect area) {
        add(
                pen,
                "M" + area.x() + " " + area.y() + "h" + area.width() + "v" + area.height() + "h-" + area.width() + "z");
    }

    private void text(Pen pen, int x, int y, String text) {
        if (!text.isEmpty()) {
            // SVG would run spaces together.
            String shown = Html.escape(Visible.line(text)).replace("  ", "\u00a0\u00a0");
            add(pen, "<text x='" + x + "' y='" + y + "'>" + shown + "</text>");
        }
    }

    private void add(Pen pen, String markup) {
        drawn.computeIfAbsent(pen, key -> new StringBuilder()).append(markup);
    }

    private Svg finish(Rect area, String description) {
        // The half pixel puts thin lines on whole pixels.
        StringBuilder svg =
                new StringBuilder("<svg xmlns=\"http://www.w3.org/2000/svg\" role='img' width='" + area.width()
                        + "' height='" + area.height() + "' viewBox='" + (area.x() - 0.5) + " " + (area.y() - 0.5) + " "
                        + area.width()
                        + " " + area.height() + "' font-family='Menlo,Consolas,DejaVu Sans Mono,monospace' font-size='"
                        + TextWidths.FONT_SIZE + "'>");
        if (!description.isEmpty()) {
            svg.append("<desc>").append(Html.escape(description)).append("</desc>");
        }
        drawn.forEach((pen, markup) -> svg.append('<')
                .append(pen.element)
                .append(pen.element.startsWith("g") ? ">" + markup + "</g>" : " d='" + markup + "'/>"));
        return new Svg(svg.append("</svg>").toString(), area.width(), area.height());
    }
}
