package litmus.internal.picture;

import static litmus.internal.picture.Figure.LINE;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import litmus.internal.heap.HeapSnapshot.Box;
import litmus.internal.heap.HeapSnapshot.Content;
import litmus.internal.heap.ObjectKind;
import litmus.internal.picture.Figure.Compartment;
import litmus.internal.picture.LinkRoles.Role;

/**
 * The inside of one object's box, with room for every state of the object. Below its title a box has rows, and below those
 * cells that run across: an array's values, or a tree node's links.
 */
final class BoxShape {
    private static final int NAME_STRIP = 10;
    /** A collection with longer values than this has them in rows. */
    private static final int WIDEST_CELL = 130;

    private static final int WIDEST_RUN = 600;
    /** So many nulls in a row, among a node's children, are drawn as one. */
    private static final int FOLDED_NULLS = 3;

    private final List<Box> states;
    private final LinkRoles roles;
    private final boolean holdsChildren;
    private final boolean hasElementRows;
    private final RowColumns columns;
    private final Map<Integer, Integer> rowHeights = new HashMap<>();
    private int cellWidth;
    private boolean isGridRow;
    private boolean showsColumnNumbers;

    BoxShape(List<Box> states, LinkRoles roles) {
        this.states = states;
        this.roles = roles;
        Box first = states.get(0);
        holdsChildren = roles.holdsChildren(first);
        int widest = states.stream()
                .flatMap(box -> box.elements().stream())
                .mapToInt(element -> TextWidths.of(element.value()))
                .max()
                .orElse(0);
        hasElementRows = !holdsChildren
                && (first.kind() == ObjectKind.MAP
                        || widest > WIDEST_CELL
                        || states.stream()
                                .flatMap(box -> box.elements().stream())
                                .anyMatch(element -> element.value().isReference()));
        cellWidth = Math.max(widest, 3 * Rect.GRID);
        List<BoxLine> rows = new ArrayList<>();
        int least = 0;
        for (Box box : states) {
            rows.addAll(rowsOf(box));
            least = Math.max(least, TextWidths.of(box.label()));
            if (!box.kind().hasElements()) {
                least = Math.max(
                        least,
                        cellsOf(box).stream().mapToInt(BoxShape::linkWidth).sum());
            }
        }
        columns = RowColumns.fitting(rows, least);
    }

    Box firstState() {
        return states.get(0);
    }

    boolean hasElementRows() {
        return hasElementRows;
    }

    /** Makes the rows of a two-dimensional array a grid, if they all hold short values. */
    static boolean joinIntoGrid(BoxShape outer, List<BoxShape> rows) {
        if (rows.isEmpty()
                || rows.stream()
                        .anyMatch(row -> row.hasElementRows
                                || row.holdsChildren
                                || row.firstState().elements().isEmpty())
                || Stream.concat(Stream.of(outer), rows.stream())
                        .anyMatch(shape -> shape.firstState().kind() != ObjectKind.ARRAY)) {
            return false;
        }
        int widest = rows.stream().mapToInt(row -> row.cellWidth).max().orElseThrow();
        for (BoxShape row : rows) {
            row.isGridRow = true;
            row.cellWidth = widest;
        }
        return true;
    }

    /** For the top row of a grid, which grows upwards by a line. */
    void showColumnNumbers() {
        showsColumnNumbers = true;
    }

    /** So that the next row's arrow runs straight to its object. */
    void stretchRow(int index, int height) {
        rowHeights.put(index, height);
    }

    /** The room for the box in any state, when it is put at the origin. */
    Rect room() {
        return states.stream()
                .map(box -> figure(box, 0, 0).bounds())
                .reduce(Rect::union)
                .orElseThrow();
    }

    Figure figure(Box box, int x, int y) {
        List<Compartment> compartments = new ArrayList<>();
        int top = isGridRow ? y : y + LINE;
        List<BoxLine> rows = rowsOf(box);
        for (int index = 0; index < rows.size(); index++) {
            BoxLine row = rows.get(index);
            int height = index == rows.size() - 1 ? LINE : rowHeights.getOrDefault(index, LINE);
            boolean leadsLeft = roles.of(box, row) == Role.BACK && roles.isListNode(box);
            compartments.add(columns.row(row, x, top, height, leadsLeft ? Heading.LEFT : Heading.RIGHT));
            top += height;
        }
        compartments.addAll(box.kind().hasElements() ? elementCells(box, x, top) : linkCells(box, x, top));
        Rect bounds = new Rect(x, y, isGridRow ? 0 : columns.width(), LINE);
        for (Compartment each : compartments) {
            bounds = bounds.union(each.nameArea()).union(each.valueArea());
        }
        Figure.Look look = box.kind().hasElements() ? Figure.Look.COLLECTION : Figure.Look.OBJECT;
        return new Figure(box.id(), look, bounds, isGridRow ? "" : box.label(), compartments);
    }

    private boolean isCell(Box box, BoxLine line) {
        return line.isField() ? !box.kind().hasElements() && roles.of(box, line) == Role.DOWN : !hasElementRows;
    }

    private List<BoxLine> rowsOf(Box box) {
        return BoxLine.of(box).stream().filter(line -> !isCell(box, line)).toList();
    }

    private List<BoxLine> cellsOf(Box box) {
        return BoxLine.of(box).stream().filter(line -> isCell(box, line)).toList();
    }

    /** An even number of grid steps, so that its dot is in its middle. */
    private static int linkWidth(BoxLine line) {
        return 2 * Rect.roundUp(Math.max(TextWidths.ofSmall(line.name()), TextWidths.of(line.content())) / 2.0);
    }

    private List<Compartment> linkCells(Box box, int x, int y) {
        List<BoxLine> links = cellsOf(box);
        return run(links, links.stream().map(BoxShape::linkWidth).toList(), x, y, NAME_STRIP);
    }

    /** Cells side by side, which share any width that the box has to spare, lest that look like an empty cell. */
    private List<Compartment> run(List<BoxLine> lines, List<Integer> widths, int x, int y, int strip) {
        int spare = isGridRow
                ? 0
                : Math.max(
                        0,
                        columns.width()
                                - widths.stream().mapToInt(width -> width).sum());
        List<Compartment> cells = new ArrayList<>();
        int left = x;
        for (int index = 0; index < lines.size(); index++) {
            int share = spare / (lines.size() - index);
            spare -= share;
            cells.add(cell(lines.get(index), left, y, widths.get(index) + share, strip));
            left += widths.get(index) + share;
        }
        return cells;
    }

    private List<Compartment> elementCells(Box box, int x, int y) {
        int strip = box.kind() == ObjectKind.SET ? 0 : NAME_STRIP;
        List<BoxLine> elements = holdsChildren ? withNullsFolded(cellsOf(box)) : cellsOf(box);
        List<Integer> widths = elements.stream()
                .map(element ->
                        holdsChildren ? linkWidth(element) : Math.max(cellWidth, TextWidths.of(element.content())))
                .toList();
        if (isGridRow) {
            return showsColumnNumbers
                    ? run(elements, widths, x, y - LINE, LINE)
                    : run(
                            elements.stream()
                                    .map(each -> new BoxLine("", each.content(), false))
                                    .toList(),
                            widths,
                            x,
                            y,
                            0);
        }
        int perLine = holdsChildren ? Math.max(1, elements.size()) : WIDEST_RUN / cellWidth;
        List<Compartment> cells = new ArrayList<>();
        for (int first = 0; first < elements.size(); first += perLine) {
            int end = Math.min(first + perLine, elements.size());
            cells.addAll(run(
                    elements.subList(first, end),
                    widths.subList(first, end),
                    x,
                    y + first / perLine * (strip + LINE),
                    strip));
        }
        return cells;
    }

    private static Compartment cell(BoxLine line, int x, int y, int width, int strip) {
        return new Compartment(
                line.name(),
                new Rect(x, y, width, strip),
                line.content(),
                new Rect(x, y + strip, width, LINE),
                true,
                Heading.DOWN);
    }

    /** Otherwise each node of a trie would be as wide as the page. */
    private static List<BoxLine> withNullsFolded(List<BoxLine> elements) {
        Content nothing = Content.of("null");
        List<BoxLine> folded = new ArrayList<>();
        for (int start = 0; start < elements.size(); ) {
            int end = start;
            while (end < elements.size() && elements.get(end).content().equals(nothing)) {
                end++;
            }
            if (end - start >= FOLDED_NULLS) {
                folded.add(new BoxLine(
                        elements.get(start).name() + "–" + elements.get(end - 1).name(), nothing, false));
                start = end;
            } else {
                folded.add(elements.get(start++));
            }
        }
        return folded;
    }
}
