package litmus.internal.picture;

import java.util.List;
import litmus.internal.picture.Figure.Compartment;

/** The widths of the names and the values in a box that has them side by side. */
record RowColumns(int nameWidth, int width) {
    /** Wide enough for these lines, and at least as wide as {@code least}. */
    static RowColumns fitting(List<BoxLine> lines, int least) {
        int names = lines.stream()
                .mapToInt(line -> line.name().isEmpty() ? 0 : TextWidths.of(line.name()))
                .max()
                .orElse(0);
        int values = lines.stream()
                .mapToInt(line -> TextWidths.of(line.content()))
                .max()
                .orElse(0);
        return new RowColumns(names, Math.max(least, names + values));
    }

    /** An arrow that leaves to the left has its dot before the name. */
    Compartment row(BoxLine line, int x, int y, int height, Heading exit) {
        int valueWidth = width - nameWidth;
        boolean isMirrored = exit == Heading.LEFT;
        return new Compartment(
                line.name(),
                new Rect(isMirrored ? x + valueWidth : x, y, nameWidth, height),
                line.content(),
                new Rect(isMirrored ? x : x + nameWidth, y, valueWidth, height),
                false,
                exit);
    }
}
