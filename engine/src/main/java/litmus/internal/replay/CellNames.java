package litmus.internal.replay;

import litmus.internal.session.Cell;

/** How messages name a cell. Its number changes each time it runs, so a list of cells gives their first lines too. */
public final class CellNames {
    private static final int FIRST_LINE_LENGTH = 60;

    private CellNames() {}

    static String of(Cell cell) {
        return cell.start().cell() > 0 ? cell.start().sourceName() : "the cell at " + cell.start();
    }

    /** As in {@code cell 2 (int[] a = load();)}. */
    public static String withFirstLine(Cell cell) {
        String line = cell.text().strip().lines().findFirst().orElse("").strip();
        boolean isLong = line.codePointCount(0, line.length()) > FIRST_LINE_LENGTH;
        return of(cell) + " ("
                + (isLong ? line.substring(0, line.offsetByCodePoints(0, FIRST_LINE_LENGTH)) + "…" : line) + ")";
    }
}
