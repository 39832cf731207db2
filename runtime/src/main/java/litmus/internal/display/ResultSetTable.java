package litmus.internal.display;

import static litmus.internal.display.ValueTable.MOST_COLUMNS;
import static litmus.internal.display.ValueTable.MOST_ROWS;

import java.sql.Blob;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import litmus.internal.display.ValueTable.Cell;

/** The table of a {@link ResultSet}. Unless the user asks for its rows, it is left as it was. */
final class ResultSetTable {
    private final ValueTable table = new ValueTable();
    private final int columns;

    private ResultSetTable(ResultSetMetaData metaData) throws SQLException {
        columns = metaData.getColumnCount();
        for (int column = 1; column <= Math.min(columns, MOST_COLUMNS); column++) {
            table.addColumn(Cell.text(String.valueOf(metaData.getColumnLabel(column))));
        }
    }

    static String of(Object value, boolean mayUseUp) {
        try {
            ResultSet rows = LookAheadRows.toShow((ResultSet) value);
            return new ResultSetTable(rows.getMetaData()).toHtml(rows, mayUseUp);
        } catch (SQLException | RuntimeException fault) {
            return ValueTable.note("This ResultSet could not be read: " + fault.getMessage());
        }
    }

    private String toHtml(ResultSet rows, boolean mayUseUp) throws SQLException {
        Optional<ReturningCursor> returning = ReturningCursor.over(rows);
        String caption;
        if (returning.isPresent()) {
            try (ReturningCursor cursor = returning.get()) {
                int row = cursor.usersRow();
                caption = addRows(rows, cursor::next) + (row > 0 ? " The cursor is on row " + row + "." : "");
            }
        } else if (mayUseUp) {
            caption = addRows(rows, rows::next);
        } else {
            caption =
                    "Showing the rows would move this ResultSet's cursor for good. To allow that, write display(…, \"text/html\").";
        }
        return table.toHtml(caption
                + (columns > MOST_COLUMNS
                        ? " Only the first " + MOST_COLUMNS + " of " + columns + " columns are shown."
                        : ""));
    }

    /** Gives the caption. The rest is not counted, as a query may be endless. */
    private String addRows(ResultSet rows, ReturningCursor.Move next) throws SQLException {
        for (int count = 0; next.make(); count++) {
            if (count == MOST_ROWS) {
                return "ResultSet of more than " + MOST_ROWS + " rows. The first " + MOST_ROWS + " are shown.";
            }
            List<Cell> row = new ArrayList<>();
            for (int column = 1; column <= Math.min(columns, MOST_COLUMNS); column++) {
                row.add(cellOf(rows, column));
            }
            table.addRow(row);
        }
        return "ResultSet of " + ValueTable.count(table.rowCount(), "row") + ".";
    }

    private static Cell cellOf(ResultSet rows, int column) throws SQLException {
        Object value = rows.getObject(column);
        if (value == null) {
            return Cell.remark("NULL");
        } else if (value instanceof byte[] bytes) {
            return Cell.remark(ValueTable.count(bytes.length, "byte"));
        } else if (value instanceof Blob blob) {
            return Cell.remark(ValueTable.count(blob.length(), "byte"));
        } else if (value instanceof Clob clob) {
            return Cell.text(
                    clob.length() == 0
                            ? ""
                            : clob.getSubString(1, (int) Math.min(clob.length(), 2 * ValueTable.LONGEST_TEXT + 1)));
        }
        String text = String.valueOf(rows.getString(column));
        return value instanceof Number ? Cell.number(text) : Cell.text(text);
    }
}
